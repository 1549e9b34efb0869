//! Whole slices of boards at once, on the fastest vector instructions that the CPU has.
//!
//! ```
//! use tilt2048::{Board, Direction, batch};
//!
//! let before: Board = "2 0 2 4 / 2 2 2 0 / 4 4 4 4 / 0 0 0 0".parse()?;
//! let after: Board  = "4 4 0 0 / 4 2 0 0 / 8 8 0 0 / 0 0 0 0".parse()?;
//! let mut out = [Board::EMPTY; 1000];
//! batch::tilt(&[before; 1000], Direction::Left, &mut out)?;
//! assert_eq!(out, [after; 1000]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! No call allocates or starts a thread. To use several cores, give each a chunk of the slices.
//!
//! # Picks
//!
//! A *pick* is a random `u16` that you supply to choose an empty cell or a legal move. It is a
//! fraction of 65536, not an index. Of `count` candidates in order, it chooses number
//! `pick * count >> 16`. So of three empty cells, 0 chooses the first, 32768 the second and 65535
//! the third. No tile is placed.
//!
//! # Errors
//!
//! Slices of the wrong length are refused before any write.
//!
//! [`BatchError::Overflow`] has the index of the first board that overflows. Outputs before it are
//! right. Later ones are unspecified: valid boards, or still uninitialised if they began so. In
//! place, that board and all later ones are untouched.

// A target with no vector back end still compiles the kernel, but never calls it.
#![cfg_attr(not(any(x86_vectors, neon_vectors, wasm_vectors)), allow(unused))]

mod backend;
pub mod capped;
mod driver;
mod entry;
mod error;
mod kernel;
mod ops;
mod slices;

pub use backend::Backend;
pub use entry::BatchBoard;
pub use error::BatchError;
pub use slices::Slot;

use crate::{Board, Direction, DirectionSet, Symmetry, WideBoard};

/// Tilts every board in one direction.
#[inline]
pub fn tilt<B: BatchBoard>(boards: &[B], dir: Direction, out: &mut [B]) -> Result<(), BatchError> {
    Backend::active().tilt(boards, dir, out)
}

/// [`tilt`], with the results replacing the boards.
#[inline]
pub fn tilt_in_place<B: BatchBoard>(boards: &mut [B], dir: Direction) -> Result<(), BatchError> {
    Backend::active().tilt_in_place(boards, dir)
}

/// Tilts each board in a direction of its own.
///
/// ```
/// # use tilt2048::{Board, Direction, batch};
/// let boards = [Board::from_bits(0x0110); 2]; // top row 0 2 2 0
/// let mut out = [Board::EMPTY; 2];
/// batch::tilt_each(&boards, &[Direction::Left, Direction::Right], &mut out)?;
/// assert_eq!(out.map(|board| board.to_tiles()[0]), [[4, 0, 0, 0], [0, 0, 0, 4]]);
/// # Ok::<(), batch::BatchError>(())
/// ```
#[inline]
pub fn tilt_each<B: BatchBoard>(
    boards: &[B],
    dirs: &[Direction],
    out: &mut [B],
) -> Result<(), BatchError> {
    Backend::active().tilt_each(boards, dirs, out)
}

/// [`tilt_each`], with the results replacing the boards.
#[inline]
pub fn tilt_each_in_place<B: BatchBoard>(
    boards: &mut [B],
    dirs: &[Direction],
) -> Result<(), BatchError> {
    Backend::active().tilt_each_in_place(boards, dirs)
}

/// [`tilt_each`], which also writes each board's [`merged_tiles`](Board::merged_tiles).
///
/// ```
/// # use tilt2048::{Board, Direction, batch};
/// let boards = [Board::from_bits(0x1103)]; // top row 8 0 2 2
/// let (mut out, mut merged) = ([Board::EMPTY], [Board::EMPTY]);
/// batch::tilt_each_with_merged(&boards, &[Direction::Left], &mut out, &mut merged)?;
/// assert_eq!(out[0].to_tiles()[0], [8, 4, 0, 0]);
/// assert_eq!(merged[0].to_tiles()[0], [0, 4, 0, 0]);
/// # Ok::<(), batch::BatchError>(())
/// ```
#[inline]
pub fn tilt_each_with_merged<B: BatchBoard>(
    boards: &[B],
    dirs: &[Direction],
    out: &mut [B],
    merged: &mut [B],
) -> Result<(), BatchError> {
    Backend::active().tilt_each_with_merged(boards, dirs, out, merged)
}

/// [`tilt_each_with_merged`], with the results replacing the boards.
#[inline]
pub fn tilt_each_with_merged_in_place<B: BatchBoard>(
    boards: &mut [B],
    dirs: &[Direction],
    merged: &mut [B],
) -> Result<(), BatchError> {
    Backend::active().tilt_each_with_merged_in_place(boards, dirs, merged)
}

/// All four tilts of every board, in the order of [`Direction::ALL`].
///
/// ```
/// # use tilt2048::{Board, batch};
/// let boards = [Board::from_bits(0x0110)]; // top row 0 2 2 0
/// let mut out = [[Board::EMPTY; 4]];
/// batch::tilt_all(&boards, &mut out)?;
/// let top_rows = out[0].map(|board| board.to_tiles()[0]);
/// assert_eq!(top_rows, [[0, 2, 2, 0], [0, 0, 0, 0], [4, 0, 0, 0], [0, 0, 0, 4]]);
/// # Ok::<(), batch::BatchError>(())
/// ```
#[inline]
pub fn tilt_all<B: BatchBoard>(boards: &[B], out: &mut [[B; 4]]) -> Result<(), BatchError> {
    Backend::active().tilt_all(boards, out)
}

/// [`tilt_all`], which also writes each tilt's [`merged_tiles`](Board::merged_tiles).
///
/// ```
/// # use tilt2048::{Board, batch};
/// let boards = [Board::from_bits(0x1103)]; // top row 8 0 2 2
/// let (mut out, mut merged) = ([[Board::EMPTY; 4]], [[Board::EMPTY; 4]]);
/// batch::tilt_all_with_merged(&boards, &mut out, &mut merged)?;
/// let top_rows = merged[0].map(|board| board.to_tiles()[0]);
/// assert_eq!(top_rows, [[0, 0, 0, 0], [0, 0, 0, 0], [0, 4, 0, 0], [0, 0, 0, 4]]);
/// # Ok::<(), batch::BatchError>(())
/// ```
#[inline]
pub fn tilt_all_with_merged<B: BatchBoard>(
    boards: &[B],
    out: &mut [[B; 4]],
    merged: &mut [[B; 4]],
) -> Result<(), BatchError> {
    Backend::active().tilt_all_with_merged(boards, out, merged)
}

/// Only the tilts that change their board, by board and then by direction. `out` holds at least
/// four for each board. Returns their count; the rest of `out` is unspecified.
///
/// ```
/// # use tilt2048::{Board, batch};
/// let board: Board = "4 2 0 0 / 0 0 0 0 / 0 0 0 0 / 0 0 0 0".parse()?;
/// let down: Board  = "0 0 0 0 / 0 0 0 0 / 0 0 0 0 / 4 2 0 0".parse()?;
/// let right: Board = "0 0 4 2 / 0 0 0 0 / 0 0 0 0 / 0 0 0 0".parse()?;
/// let mut out = [Board::EMPTY; 4];
/// let count = batch::successors(&[board], &mut out)?;
/// assert_eq!(out[..count], [down, right]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[inline]
pub fn successors<B: BatchBoard>(boards: &[B], out: &mut [B]) -> Result<usize, BatchError> {
    Backend::active().successors(boards, out)
}

/// The [legal moves](Board::legal_moves) of every board.
///
/// ```
/// # use tilt2048::{Board, Direction, batch};
/// let boards = [Board::from_bits(0x0012)]; // top row 4 2 0 0
/// let mut out = [tilt2048::DirectionSet::EMPTY];
/// batch::legal_moves(&boards, &mut out)?;
/// assert!(out[0].iter().eq([Direction::Down, Direction::Right]));
/// # Ok::<(), batch::BatchError>(())
/// ```
#[inline]
pub fn legal_moves<B: BatchBoard>(
    boards: &[B],
    out: &mut [DirectionSet],
) -> Result<(), BatchError> {
    Backend::active().legal_moves(boards, out)
}

/// The index of the empty cell that each [pick](self#picks) names, or 16 for a full board.
///
/// ```
/// # use tilt2048::{Board, batch};
/// let board: Board = "2 0 2 4 / 2 2 2 0 / 4 4 4 4 / 0 8 8 8".parse()?;
/// let mut out = [0; 3];
/// batch::pick_empty(&[board; 3], &[0, 32768, 65535], &mut out)?;
/// assert_eq!(out, [1, 7, 12]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[inline]
pub fn pick_empty<B: BatchBoard>(
    boards: &[B],
    fractions_of_65536: &[u16],
    out: &mut [u8],
) -> Result<(), BatchError> {
    Backend::active().pick_empty(boards, fractions_of_65536, out)
}

/// The member of each set that its [pick](self#picks) names. An empty set gives `Up`: no tilt
/// changes a finished board.
///
/// ```
/// # use tilt2048::{Direction, DirectionSet, batch};
/// let set = DirectionSet::from_iter([Direction::Down, Direction::Right]);
/// let mut out = [Direction::Up; 2];
/// batch::pick_direction(&[set; 2], &[32767, 32768], &mut out)?;
/// assert_eq!(out, [Direction::Down, Direction::Right]);
/// # Ok::<(), batch::BatchError>(())
/// ```
#[inline]
pub fn pick_direction(
    sets: &[DirectionSet],
    fractions_of_65536: &[u16],
    out: &mut [Direction],
) -> Result<(), BatchError> {
    Backend::active().pick_direction(sets, fractions_of_65536, out)
}

/// Every board's [image](Board::transformed) under one symmetry.
///
/// ```
/// # use tilt2048::{Board, Symmetry, batch};
/// let before: Board = "2 4 0 0 / 0 0 0 0 / 0 0 0 0 / 0 0 0 0".parse()?;
/// let after: Board  = "2 0 0 0 / 4 0 0 0 / 0 0 0 0 / 0 0 0 0".parse()?;
/// let mut out = [Board::EMPTY; 100];
/// batch::transformed(&[before; 100], Symmetry::Transpose, &mut out)?;
/// assert_eq!(out, [after; 100]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[inline]
pub fn transformed<B: BatchBoard>(
    boards: &[B],
    symmetry: Symmetry,
    out: &mut [B],
) -> Result<(), BatchError> {
    Backend::active().transformed(boards, symmetry, out)
}

/// [`transformed`], with the results replacing the boards. It does not fail.
#[inline]
pub fn transformed_in_place<B: BatchBoard>(
    boards: &mut [B],
    symmetry: Symmetry,
) -> Result<(), BatchError> {
    Backend::active().transformed_in_place(boards, symmetry)
}

/// The [canonical](Board::canonical) form of every board.
///
/// ```
/// # use tilt2048::{Board, batch};
/// let boards = [Board::from_bits(0x1200)]; // top row 0 0 4 2
/// let mut out = [Board::EMPTY];
/// batch::canonical(&boards, &mut out)?;
/// assert_eq!(out[0].to_tiles()[0], [2, 4, 0, 0]);
/// # Ok::<(), batch::BatchError>(())
/// ```
#[inline]
pub fn canonical<B: BatchBoard>(boards: &[B], out: &mut [B]) -> Result<(), BatchError> {
    Backend::active().canonical(boards, out)
}

/// [`canonical`], with the results replacing the boards. It does not fail.
#[inline]
pub fn canonical_in_place<B: BatchBoard>(boards: &mut [B]) -> Result<(), BatchError> {
    Backend::active().canonical_in_place(boards)
}

/// Every board's [least image under one symmetry](Board::canonical_under).
///
/// ```
/// # use tilt2048::{Board, Symmetry, batch};
/// let boards = [Board::from_bits(0x1200)]; // top row 0 0 4 2
/// let mut out = [Board::EMPTY];
/// batch::canonical_under(&boards, Symmetry::FlipLeftRight, &mut out)?;
/// assert_eq!(out[0].to_tiles()[0], [2, 4, 0, 0]);
/// # Ok::<(), batch::BatchError>(())
/// ```
#[inline]
pub fn canonical_under<B: BatchBoard>(
    boards: &[B],
    symmetry: Symmetry,
    out: &mut [B],
) -> Result<(), BatchError> {
    Backend::active().canonical_under(boards, symmetry, out)
}

/// [`canonical_under`], with the results replacing the boards. It does not fail.
#[inline]
pub fn canonical_under_in_place<B: BatchBoard>(
    boards: &mut [B],
    symmetry: Symmetry,
) -> Result<(), BatchError> {
    Backend::active().canonical_under_in_place(boards, symmetry)
}

/// All eight images of every board, in the order of [`Symmetry::ALL`].
///
/// ```
/// # use tilt2048::{Board, Symmetry, batch};
/// let boards = [Board::from_bits(0x0021)]; // top row 2 4 0 0
/// let mut out = [[Board::EMPTY; 8]];
/// batch::images(&boards, &mut out)?;
/// assert_eq!(out[0][Symmetry::FlipLeftRight as usize].to_tiles()[0], [0, 0, 4, 2]);
/// # Ok::<(), batch::BatchError>(())
/// ```
#[inline]
pub fn images<B: BatchBoard>(boards: &[B], out: &mut [[B; 8]]) -> Result<(), BatchError> {
    Backend::active().images(boards, out)
}

/// Packs wide boards. A tile above 32768 is [`BatchError::TooLarge`].
#[inline]
pub fn pack(boards: &[WideBoard], out: &mut [Board]) -> Result<(), BatchError> {
    Backend::active().pack(boards, out)
}

/// Widens packed boards.
///
/// ```
/// # use tilt2048::{Board, batch};
/// let boards = [Board::from_bits(0x4321)];
/// let (mut wide, mut again) = ([tilt2048::WideBoard::EMPTY], [Board::EMPTY]);
/// batch::unpack(&boards, &mut wide)?;
/// assert_eq!(wide[0].to_exponents()[..4], [1, 2, 3, 4]);
/// batch::pack(&wide, &mut again)?;
/// assert_eq!(again, boards);
/// # Ok::<(), batch::BatchError>(())
/// ```
#[inline]
pub fn unpack(boards: &[Board], out: &mut [WideBoard]) -> Result<(), BatchError> {
    Backend::active().unpack(boards, out)
}
