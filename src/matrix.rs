//! The whole job in one call, on a matrix of tile values.

use crate::board::tiles::bits_of_no_tile;
use crate::simd::{Elementwise, small::Words};
use crate::vector_rule::{Encoding, merge, reverse_if};
use crate::{Direction, Overflow, ParseDirectionError, TileError, WideBoard};
use core::fmt;

/// Tilts a matrix of tile values, where 0 is an empty cell. Exact for every tile that a `u32` holds.
///
/// `dir` is `up`, `down`, `left` or `right`, in any letter case, with or without spaces around it.
///
/// ```
/// let before = [[2, 0, 0, 32768],
///               [2, 0, 0, 32768],
///               [2, 0, 4,     0],
///               [0, 0, 0,     0]];
/// let after  = [[4, 0, 4, 65536],
///               [2, 0, 0,     0],
///               [0, 0, 0,     0],
///               [0, 0, 0,     0]];
/// assert_eq!(tilt2048::tilt(before, "Up"), Ok(after));
/// ```
///
/// # Errors
/// If `dir` is not a direction, a cell is not a tile, or two tiles of 2<sup>31</sup> would merge.
// Always inlined, so that a literal direction costs nothing: about 25% of the call.
#[inline(always)]
pub fn tilt(board: [[u32; 4]; 4], dir: &str) -> Result<[[u32; 4]; 4], Error> {
    let dir: Direction = dir.parse()?;
    let [a, b, c, d] = board;
    let rows = [Words::new(a), Words::new(b), Words::new(c), Words::new(d)];
    let turn = |lines| if dir.is_vertical() { lines } else { Words::transpose(lines) };
    let merged = merge(TileValues, reverse_if(dir.is_reversed(), turn(rows)));
    let [a, b, c, d] = turn(reverse_if(dir.is_reversed(), merged.toward_first().tilted));

    let overflows = merged.overflow_bits.and(Words::new([1 << 31; 4]));
    let faults = rows.into_iter().fold(overflows, |faults, row| faults.or(bits_of_no_tile(row)));
    if !faults.is_zero() {
        return Err(fault(rows.map(Words::to_array), dir));
    }
    Ok([a.to_array(), b.to_array(), c.to_array(), d.to_array()])
}

/// What is wrong and where, once the faster check has found that something is.
#[cold]
#[inline(never)]
fn fault(board: [[u32; 4]; 4], dir: Direction) -> Error {
    match WideBoard::from_tiles(board).map(|board| board.tilt(dir)) {
        Err(error) => error.into(),
        Ok(tilted) => tilted.expect_err("a board of tiles fails only by overflowing").into(),
    }
}

/// The rows of a matrix already are four vectors, so the rule runs on the values themselves.
#[derive(Clone, Copy)]
struct TileValues;

impl Encoding<Words> for TileValues {
    const CAPPED: bool = false;

    #[inline(always)]
    fn mergeable(self, cells: Words) -> Words {
        cells.or(cells.eq_zero())
    }

    #[inline(always)]
    fn grow_where(self, cells: Words, mask: Words) -> [Words; 2] {
        let growing = cells.and(mask);
        [cells.wrapping_add(growing), growing]
    }
}

/// Why [`tilt`] failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The direction's name is unknown.
    Direction(ParseDirectionError),
    /// A cell holds no tile.
    Tile(TileError),
    /// The result does not fit a `u32`.
    Overflow(Overflow),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Direction(error) => error.fmt(f),
            Self::Tile(error) => error.fmt(f),
            Self::Overflow(error) => error.fmt(f),
        }
    }
}

impl core::error::Error for Error {}

impl From<ParseDirectionError> for Error {
    fn from(error: ParseDirectionError) -> Error {
        Self::Direction(error)
    }
}

impl From<TileError> for Error {
    fn from(error: TileError) -> Error {
        Self::Tile(error)
    }
}

impl From<Overflow> for Error {
    fn from(error: Overflow) -> Error {
        Self::Overflow(error)
    }
}
