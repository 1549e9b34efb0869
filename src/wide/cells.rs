//! Reading and replacing the cells of a wide board.

use super::WideBoard;
use crate::{
    board::Board,
    cell::{Cell, Cells},
    convert,
    error::TileError,
};

impl WideBoard {
    /// The exponent in `cell`, or 0 if it is empty.
    #[inline]
    #[must_use]
    pub const fn exponent(self, cell: Cell) -> u8 {
        self.0[cell.index()]
    }

    /// The tile value in `cell`, or 0 if it is empty.
    #[inline]
    #[must_use]
    pub const fn tile(self, cell: Cell) -> u32 {
        convert::tile_of(self.exponent(cell))
    }

    /// This board with `exponent` in `cell`, whatever was there. 0 empties the cell.
    ///
    /// # Errors
    /// If `exponent` is above 31.
    #[inline]
    pub fn with_exponent(mut self, cell: Cell, exponent: u8) -> Result<WideBoard, TileError> {
        convert::check_exponent(cell, exponent, Self::MAX_EXPONENT)?;
        self.0[cell.index()] = exponent;
        Ok(self)
    }

    /// This board with the tile `value` in `cell`, whatever was there. 0 empties the cell.
    ///
    /// # Errors
    /// If `value` is not a tile.
    #[inline]
    pub fn with_tile(self, cell: Cell, value: u32) -> Result<WideBoard, TileError> {
        self.with_exponent(cell, convert::exponent_of(cell, value)?)
    }

    /// The number of empty cells.
    #[inline]
    #[must_use]
    pub fn empty_count(self) -> u32 {
        self.occupancy().empty_count()
    }

    /// Has bit `4 * row + col` set for each empty cell.
    #[inline]
    #[must_use]
    pub fn empty_mask(self) -> u16 {
        self.occupancy().empty_mask()
    }

    /// The empty cells, in reading order.
    #[inline]
    pub fn empty_cells(self) -> Cells {
        self.occupancy().empty_cells()
    }

    /// The exponent of the largest tile, or 0 for the empty board.
    #[inline]
    #[must_use]
    pub fn max_exponent(self) -> u8 {
        self.0.into_iter().fold(0, u8::max)
    }

    /// The value of the largest tile, or 0 for the empty board.
    #[inline]
    #[must_use]
    pub fn max_tile(self) -> u32 {
        convert::tile_of(self.max_exponent())
    }

    /// A packed board that is empty in the same cells.
    #[inline]
    fn occupancy(self) -> Board {
        WideBoard(self.0.map(|exponent| exponent.min(1))).packed().unwrap_or_default()
    }
}
