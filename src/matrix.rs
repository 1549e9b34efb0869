//! The whole job in one call, on a matrix of tile values.

use crate::{Overflow, ParseDirectionError, TileError, WideBoard};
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
pub fn tilt(board: [[u32; 4]; 4], dir: &str) -> Result<[[u32; 4]; 4], Error> {
    let dir = dir.parse()?;
    Ok(WideBoard::from_tiles(board)?.tilt(dir)?.to_tiles())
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
