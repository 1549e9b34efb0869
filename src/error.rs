//! The errors that both board types share.

use crate::{Cell, Direction, WideBoard, rule};
use core::fmt;

/// A tilt would merge two tiles that are already the largest that the board can hold.
///
/// ```
/// use tilt2048::{Board, Direction};
///
/// let board: Board = "0 0 0 0 / 0 32768 0 32768 / 0 0 0 0 / 0 0 0 0".parse()?;
/// let overflow = board.tilt(Direction::Left).unwrap_err();
/// assert_eq!((overflow.cell().row(), overflow.cell().col()), (1, 1));
/// assert_eq!(overflow.tile(), 32768);
/// # Ok::<(), tilt2048::ParseBoardError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Overflow {
    pub(crate) dir: Direction,
    pub(crate) cell: Cell,
    pub(crate) exponent: u8,
}

impl Overflow {
    /// Finds the first two tiles of `exponent` that would merge. The caller knows that some would.
    pub(crate) fn locate(board: WideBoard, dir: Direction, exponent: u8) -> Overflow {
        let in_line = |line| {
            let cells = [0, 1, 2, 3].map(|place| Cell::wrapping(dir.cell_index(line, place)));
            let outcome = rule::tilt_line(cells.map(|cell| board.exponent(cell)), exponent);
            outcome.overflow.map(|place| cells[place])
        };
        let cell = (0..4).find_map(in_line).unwrap_or(Cell::wrapping(0));
        Overflow { dir, cell, exponent }
    }

    /// The direction of the tilt.
    #[must_use]
    pub const fn direction(self) -> Direction {
        self.dir
    }

    /// Where the nearer of the two tiles stands before the tilt.
    #[must_use]
    pub const fn cell(self) -> Cell {
        self.cell
    }

    /// The value of each of the two tiles.
    #[must_use]
    pub const fn tile(self) -> u32 {
        1 << self.exponent
    }
}

impl fmt::Display for Overflow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (dir, cell, tile) = (self.dir, self.cell, u64::from(self.tile()));
        write!(
            f,
            "overflow: tilting {dir} would merge the {tile} at {cell} (from 0) into {}, \
             and the largest tile that fits is {tile}",
            2 * tile
        )
    }
}

impl core::error::Error for Overflow {}

/// A cell was given something that the board cannot hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TileError {
    /// The value is neither 0 nor a power of two from 2 up.
    #[non_exhaustive]
    NotATile {
        /// Where it was found.
        cell: Cell,
        /// What was found.
        value: u32,
    },
    /// The tile is larger than this board type holds.
    #[non_exhaustive]
    TooLarge {
        /// Where it was found.
        cell: Cell,
        /// The tile's exponent.
        exponent: u8,
        /// The largest exponent that fits.
        limit: u8,
    },
}

impl TileError {
    /// The cell at fault.
    #[must_use]
    pub const fn cell(self) -> Cell {
        match self {
            Self::NotATile { cell, .. } | Self::TooLarge { cell, .. } => cell,
        }
    }
}

impl fmt::Display for TileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} (from 0): ", self.cell())?;
        match *self {
            Self::NotATile { value, .. } => {
                write!(f, "{value} is not a tile: expected 0 or a power of two from 2 up")
            }
            Self::TooLarge { exponent, limit, .. } => {
                if let Some(tile) = 1u32.checked_shl(exponent.into()) {
                    write!(f, "tile {tile} with ")?;
                }
                let top = 1u32.wrapping_shl(limit.into());
                write!(f, "exponent {exponent} is too large: the limit is {limit} (tile {top})")
            }
        }
    }
}

impl core::error::Error for TileError {}
