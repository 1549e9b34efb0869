//! Why the call on a matrix failed.

use crate::{Cell, Overflow, ParseDirectionError, TileError};
use core::fmt;

/// Why [`tilt`](crate::tilt) failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The direction's name is unknown.
    Direction(ParseDirectionError),
    /// A cell holds no tile.
    Tile(TileError),
    /// A merged tile would pass 2<sup>31</sup>, or would not fit the matrix's integer type.
    Overflow(Overflow),
    /// The matrix is not 4x4.
    Shape(ShapeError),
    /// A cell holds a negative number, or one of more than 32 bits.
    Range(RangeError),
}

/// A matrix does not have four rows, or a row does not have four cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShapeError {
    /// `None` if it is the number of rows.
    pub(super) row: Option<u8>,
    pub(super) found: usize,
}

/// A cell holds a number that is not from 0 to `u32::MAX`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RangeError {
    pub(super) cell: Cell,
    pub(super) is_negative: bool,
    pub(super) magnitude: u128,
}

impl RangeError {
    /// Where the number was found.
    #[must_use]
    pub const fn cell(self) -> Cell {
        self.cell
    }
}

impl fmt::Display for ShapeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ShapeError { row, found } = *self;
        match row {
            None => write!(f, "expected 4 rows, found {found}"),
            Some(row) => write!(f, "row {row} (from 0): expected 4 cells, found {found}"),
        }
    }
}

impl fmt::Display for RangeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let RangeError { cell, is_negative, magnitude } = *self;
        write!(f, "{cell} (from 0): ")?;
        match is_negative {
            true => write!(f, "-{magnitude} is negative: an empty cell is 0"),
            false => write!(f, "{magnitude} is too large: the limit is {}", 1u32 << 31),
        }
    }
}

impl core::error::Error for ShapeError {}

impl core::error::Error for RangeError {}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Direction(error) => error.fmt(f),
            Self::Tile(error) => error.fmt(f),
            Self::Overflow(error) => error.fmt(f),
            Self::Shape(error) => error.fmt(f),
            Self::Range(error) => error.fmt(f),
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
