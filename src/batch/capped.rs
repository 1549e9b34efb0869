//! The batch operations under the capped rule: the top tile slides but never merges.
//!
//! They fail only on slices of the wrong length.
//!
//! ```
//! use tilt2048::{Board, Direction, batch};
//!
//! let mut boards = [Board::from_bits(0x11FF)]; // top row 32768 32768 2 2
//! batch::capped::tilt_in_place(&mut boards, Direction::Left)?;
//! assert_eq!(boards[0].to_tiles()[0], [32768, 32768, 4, 0]);
//! # Ok::<(), batch::BatchError>(())
//! ```

use super::{Backend, BatchBoard, BatchError};
use crate::{Direction, DirectionSet};

/// [`batch::tilt`](super::tilt) under the capped rule.
#[inline]
pub fn tilt<B: BatchBoard>(boards: &[B], dir: Direction, out: &mut [B]) -> Result<(), BatchError> {
    Backend::active().capped().tilt(boards, dir, out)
}

/// [`batch::tilt_in_place`](super::tilt_in_place) under the capped rule.
#[inline]
pub fn tilt_in_place<B: BatchBoard>(boards: &mut [B], dir: Direction) -> Result<(), BatchError> {
    Backend::active().capped().tilt_in_place(boards, dir)
}

/// [`batch::tilt_each`](super::tilt_each) under the capped rule.
#[inline]
pub fn tilt_each<B: BatchBoard>(
    boards: &[B],
    dirs: &[Direction],
    out: &mut [B],
) -> Result<(), BatchError> {
    Backend::active().capped().tilt_each(boards, dirs, out)
}

/// [`batch::tilt_each_in_place`](super::tilt_each_in_place) under the capped rule.
#[inline]
pub fn tilt_each_in_place<B: BatchBoard>(
    boards: &mut [B],
    dirs: &[Direction],
) -> Result<(), BatchError> {
    Backend::active().capped().tilt_each_in_place(boards, dirs)
}

/// [`batch::tilt_each_with_merged`](super::tilt_each_with_merged) under the capped rule.
#[inline]
pub fn tilt_each_with_merged<B: BatchBoard>(
    boards: &[B],
    dirs: &[Direction],
    out: &mut [B],
    merged: &mut [B],
) -> Result<(), BatchError> {
    Backend::active().capped().tilt_each_with_merged(boards, dirs, out, merged)
}

/// [`batch::tilt_each_with_merged_in_place`](super::tilt_each_with_merged_in_place) under the capped rule.
#[inline]
pub fn tilt_each_with_merged_in_place<B: BatchBoard>(
    boards: &mut [B],
    dirs: &[Direction],
    merged: &mut [B],
) -> Result<(), BatchError> {
    Backend::active().capped().tilt_each_with_merged_in_place(boards, dirs, merged)
}

/// [`batch::tilt_all`](super::tilt_all) under the capped rule.
#[inline]
pub fn tilt_all<B: BatchBoard>(boards: &[B], out: &mut [[B; 4]]) -> Result<(), BatchError> {
    Backend::active().capped().tilt_all(boards, out)
}

/// [`batch::tilt_all_with_merged`](super::tilt_all_with_merged) under the capped rule.
#[inline]
pub fn tilt_all_with_merged<B: BatchBoard>(
    boards: &[B],
    out: &mut [[B; 4]],
    merged: &mut [[B; 4]],
) -> Result<(), BatchError> {
    Backend::active().capped().tilt_all_with_merged(boards, out, merged)
}

/// [`batch::successors`](super::successors) under the capped rule.
#[inline]
pub fn successors<B: BatchBoard>(boards: &[B], out: &mut [B]) -> Result<usize, BatchError> {
    Backend::active().capped().successors(boards, out)
}

/// [`batch::legal_moves`](super::legal_moves) under the capped rule.
#[inline]
pub fn legal_moves<B: BatchBoard>(
    boards: &[B],
    out: &mut [DirectionSet],
) -> Result<(), BatchError> {
    Backend::active().capped().legal_moves(boards, out)
}
