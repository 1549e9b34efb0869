//! Tilting a wide board: through the tables where its tiles fit them, and by the rule elsewhere.

use super::WideBoard;
use crate::{direction::Direction, direction_set::DirectionSet, error::Overflow, lines};

impl WideBoard {
    /// The board after one tilt. A tilt that moves nothing returns the board unchanged.
    ///
    /// ```
    /// # use tilt2048::{Direction, WideBoard};
    /// let before: WideBoard = "65536 65536 2      2 / 0 0 0 0 / 0 0 0 0 / 0 0 0 0".parse()?;
    /// let after: WideBoard  = "    0     0 131072 4 / 0 0 0 0 / 0 0 0 0 / 0 0 0 0".parse()?;
    /// assert_eq!(before.tilt(Direction::Right), Ok(after));
    /// # Ok::<(), tilt2048::ParseBoardError>(())
    /// ```
    ///
    /// # Errors
    /// If two tiles of 2<sup>31</sup> would merge.
    #[inline]
    pub fn tilt(self, dir: Direction) -> Result<WideBoard, Overflow> {
        if let Some(Ok(tilted)) = self.packed().map(|board| board.tilt(dir)) {
            return Ok(tilted.into());
        }
        let outcome = self.by_rule(dir);
        outcome.overflow.map_or(Ok(WideBoard(outcome.tilted)), Err)
    }

    /// [`tilt`](Self::tilt), except that a tile of 2<sup>31</sup> slides but never merges.
    #[inline]
    #[must_use]
    pub fn tilt_capped(self, dir: Direction) -> WideBoard {
        self.tilt(dir).unwrap_or_else(|_| WideBoard(self.by_rule(dir).tilted))
    }

    /// All four tilts, in the order of [`Direction::ALL`].
    ///
    /// # Errors
    /// If any of the four would merge two tiles of 2<sup>31</sup>.
    #[inline]
    pub fn tilt_all(self) -> Result<[WideBoard; 4], Overflow> {
        if let Some(Ok(all)) = self.packed().map(|board| board.tilt_all()) {
            return Ok(all.map(WideBoard::from));
        }
        let [up, down, left, right] = Direction::ALL.map(|dir| self.tilt(dir));
        Ok([up?, down?, left?, right?])
    }

    /// [`tilt_all`](Self::tilt_all), except that a tile of 2<sup>31</sup> slides but never merges.
    #[inline]
    #[must_use]
    pub fn tilt_all_capped(self) -> [WideBoard; 4] {
        self.tilt_all().unwrap_or_else(|_| Direction::ALL.map(|dir| self.tilt_capped(dir)))
    }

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

    /// The directions in which the rule changes the board. A move that overflows is legal.
    #[inline]
    #[must_use]
    pub fn legal_moves(self) -> DirectionSet {
        match self.packed() {
            Some(board) => board.legal_moves(),
            None => DirectionSet::ALL.iter().filter(|&dir| self.tilt(dir) != Ok(self)).collect(),
        }
    }

    /// Exactly the directions in which [`tilt_capped`](Self::tilt_capped) changes the board.
    #[inline]
    #[must_use]
    pub fn legal_moves_capped(self) -> DirectionSet {
        match self.packed() {
            Some(board) => board.legal_moves(),
            None => DirectionSet::ALL.iter().filter(|&dir| self.tilt_capped(dir) != self).collect(),
        }
    }

    fn by_rule(self, dir: Direction) -> lines::Outcome {
        lines::tilt(self.0, dir, Self::MAX_EXPONENT)
    }
}
