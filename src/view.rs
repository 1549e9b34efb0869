//! Slices of integers seen as boards or directions, and back, without a copy.
//!
//! ```
//! use tilt2048::{Direction, batch, view};
//!
//! let mut bits: [u64; 2] = [0x0101, 0x2200];
//! batch::tilt_in_place(view::boards_mut(&mut bits), Direction::Left)?;
//! assert_eq!(bits, [0x0002, 0x0003]);
//! # Ok::<(), batch::BatchError>(())
//! ```
//!
//! There is no mutable byte view of wide boards or directions, since it could make them invalid.

#![allow(unsafe_code)]

use crate::{Board, Direction, DirectionSet, TileError, WideBoard, simd};
use core::{fmt, slice};

/// `u64`s as boards.
#[inline]
#[must_use]
pub const fn boards(bits: &[u64]) -> &[Board] {
    // SAFETY: `Board` is a transparent `u64`, and every `u64` is a board.
    unsafe { slice::from_raw_parts(bits.as_ptr().cast(), bits.len()) }
}

/// `u64`s as boards that can be changed.
#[inline]
#[must_use]
pub const fn boards_mut(bits: &mut [u64]) -> &mut [Board] {
    // SAFETY: `Board` is a transparent `u64`, and every `u64` is a board.
    unsafe { slice::from_raw_parts_mut(bits.as_mut_ptr().cast(), bits.len()) }
}

/// Boards as their bits.
#[inline]
#[must_use]
pub const fn bits(boards: &[Board]) -> &[u64] {
    // SAFETY: `Board` is a transparent `u64`.
    unsafe { slice::from_raw_parts(boards.as_ptr().cast(), boards.len()) }
}

/// Exponent bytes, 16 for each board, as wide boards. For `[[u8; 16]]`, pass `as_flattened()`.
///
/// ```
/// let mut bytes = [0; 32];
/// bytes[16] = 17;
/// assert_eq!(tilt2048::view::wide_boards(&bytes)?[1].max_tile(), 131072);
/// # Ok::<(), tilt2048::view::ViewError>(())
/// ```
///
/// # Errors
/// If the length is not a multiple of 16, or an exponent is above 31.
pub fn wide_boards(exponents: &[u8]) -> Result<&[WideBoard], ViewError> {
    let len = count_wide_boards(exponents)?;
    // SAFETY: `WideBoard` is a transparent `[u8; 16]`, and `len` valid ones were counted.
    Ok(unsafe { slice::from_raw_parts(exponents.as_ptr().cast(), len) })
}

/// [`wide_boards`] that can be changed.
///
/// # Errors
/// If the length is not a multiple of 16, or an exponent is above 31.
pub fn wide_boards_mut(exponents: &mut [u8]) -> Result<&mut [WideBoard], ViewError> {
    let len = count_wide_boards(exponents)?;
    // SAFETY: `WideBoard` is a transparent `[u8; 16]`, and `len` valid ones were counted.
    Ok(unsafe { slice::from_raw_parts_mut(exponents.as_mut_ptr().cast(), len) })
}

/// Wide boards as their exponents, 16 for each board.
#[inline]
#[must_use]
pub const fn exponents(boards: &[WideBoard]) -> &[u8] {
    // SAFETY: `WideBoard` is a transparent `[u8; 16]`.
    unsafe { slice::from_raw_parts(boards.as_ptr().cast(), size_of_val(boards)) }
}

/// The numbers 0 to 3 as directions.
///
/// ```
/// use tilt2048::{Direction, view};
///
/// assert_eq!(view::directions(&[2, 0])?, [Direction::Left, Direction::Up]);
/// assert!(view::directions(&[2, 4]).is_err());
/// # Ok::<(), view::ViewError>(())
/// ```
///
/// # Errors
/// If a number is above 3.
pub fn directions(numbers: &[u8]) -> Result<&[Direction], ViewError> {
    if let Some(index) = first_above(numbers, Direction::Right as u8) {
        return Err(ViewError::Direction { index, number: numbers[index] });
    }
    // SAFETY: `Direction` is a `u8` from 0 to 3, and no number is larger.
    Ok(unsafe { slice::from_raw_parts(numbers.as_ptr().cast(), numbers.len()) })
}

/// Sets of directions as their [`bits`](DirectionSet::bits).
#[inline]
#[must_use]
pub const fn direction_bits(sets: &[DirectionSet]) -> &[u8] {
    // SAFETY: `DirectionSet` is a transparent `u8`.
    unsafe { slice::from_raw_parts(sets.as_ptr().cast(), sets.len()) }
}

fn count_wide_boards(exponents: &[u8]) -> Result<usize, ViewError> {
    let (len, limit) = (exponents.len(), WideBoard::MAX_EXPONENT);
    if len % 16 != 0 {
        return Err(ViewError::Length { len });
    }
    let Some(at) = first_above(exponents, limit) else { return Ok(len / 16) };
    let (cell, exponent) = (crate::Cell::wrapping(at), exponents[at]);
    Err(ViewError::Tile { index: at / 16, error: TileError::TooLarge { cell, exponent, limit } })
}

/// `limit` must be one less than a power of two.
fn first_above(bytes: &[u8], limit: u8) -> Option<usize> {
    // A pass with no early exit runs in vectors, and 128 columns keep several of them busy.
    let mut seen = [0; 128];
    let chunks = bytes.chunks_exact(seen.len());
    let rest = chunks.remainder();
    for (at, chunk) in chunks.enumerate() {
        simd::prefetch_after(bytes.as_ptr(), bytes.len(), at * seen.len(), seen.len());
        seen.iter_mut().zip(chunk).for_each(|(seen, byte)| *seen |= byte);
    }
    let union = |bytes: &[u8]| bytes.iter().fold(0, |union, byte| union | byte);
    if union(&seen) | union(rest) <= limit {
        return None;
    }
    bytes.iter().position(|&byte| byte > limit)
}

/// Why bytes cannot be seen as wide boards or directions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ViewError {
    /// The bytes are not a whole number of boards.
    #[non_exhaustive]
    Length {
        /// The number of bytes.
        len: usize,
    },
    /// An exponent is above 31.
    #[non_exhaustive]
    Tile {
        /// The first board at fault.
        index: usize,
        /// Its cell and exponent.
        error: TileError,
    },
    /// A number is not a direction.
    #[non_exhaustive]
    Direction {
        /// The first position at fault.
        index: usize,
        /// What was found there.
        number: u8,
    },
}

impl fmt::Display for ViewError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Length { len } => {
                write!(f, "expected 16 bytes for each board, found {len} bytes")
            }
            Self::Tile { index, error } => write!(f, "board {index}, {error}"),
            Self::Direction { index, number } => write!(
                f,
                "direction {index} is {number}: expected 0 (up), 1 (down), 2 (left) or 3 (right)"
            ),
        }
    }
}

impl core::error::Error for ViewError {}
