//! The tiles that a tilt of one board makes.

use super::{Board, WideBoard, packed::nibbles, packed::table};
use crate::{Direction, Overflow};

impl Board {
    /// Only the tiles that this tilt makes by merging, where they end up.
    ///
    /// ```
    /// # use tilt2048::{Board, Direction};
    /// let before: Board = "2 0 2 4 / 8 2 2 0 / 4 4 4 4 / 0 0 0 2".parse()?;
    /// let made: Board   = "4 0 0 0 / 0 4 0 0 / 8 8 0 0 / 0 0 0 0".parse()?;
    /// assert_eq!(before.merged_tiles(Direction::Left), Ok(made));
    /// # Ok::<(), tilt2048::ParseBoardError>(())
    /// ```
    ///
    /// # Errors
    /// If two 32768 tiles would merge.
    #[inline]
    pub fn merged_tiles(self, dir: Direction) -> Result<Board, Overflow> {
        if nibbles::has_two_fifteens(self.0) {
            self.tilt(dir)?;
        }
        Ok(self.merged_tiles_capped(dir))
    }

    /// [`merged_tiles`](Self::merged_tiles), except that 32768 tiles never merge.
    #[inline]
    #[must_use]
    pub fn merged_tiles_capped(self, dir: Direction) -> Board {
        Board(table::MERGED.one(self.0, dir))
    }
}

impl WideBoard {
    /// Only the tiles that this tilt makes by merging, where they end up.
    ///
    /// # Errors
    /// If two tiles of 2<sup>31</sup> would merge.
    #[inline]
    pub fn merged_tiles(self, dir: Direction) -> Result<WideBoard, Overflow> {
        if let Some(Ok(merged)) = self.packed().map(|board| board.merged_tiles(dir)) {
            return Ok(merged.into());
        }
        let outcome = self.by_rule(dir);
        outcome.overflow.map_or(Ok(WideBoard(outcome.merged)), Err)
    }

    /// [`merged_tiles`](Self::merged_tiles), except that tiles of 2<sup>31</sup> never merge.
    #[inline]
    #[must_use]
    pub fn merged_tiles_capped(self, dir: Direction) -> WideBoard {
        self.merged_tiles(dir).unwrap_or_else(|_| WideBoard(self.by_rule(dir).merged))
    }
}
