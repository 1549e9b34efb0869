//! The tiles that a tilt of one board makes.

use super::{Board, WideBoard, packed::table, wide::axes::Tilts};
use crate::{Direction, Overflow};

impl Board {
    /// Only the tiles that this tilt makes by merging, where they end up.
    ///
    /// ```
    /// # use tilt2048::{Board, Direction};
    /// let before: Board = "2 0 2 4 / 8 2 2 0 / 4 4 4 4 / 0 0 0 2".parse()?;
    /// let merged: Board = "4 0 0 0 / 0 4 0 0 / 8 8 0 0 / 0 0 0 0".parse()?;
    /// assert_eq!(before.merged_tiles(Direction::Left), Ok(merged));
    /// # Ok::<(), tilt2048::ParseBoardError>(())
    /// ```
    ///
    /// # Errors
    /// If two 32768 tiles would merge.
    #[inline]
    pub fn merged_tiles(self, dir: Direction) -> Result<Board, Overflow> {
        self.check(dir)?;
        Ok(self.merged_tiles_capped(dir))
    }

    /// [`merged_tiles`](Self::merged_tiles), except that 32768 tiles never merge.
    #[inline]
    #[must_use]
    pub fn merged_tiles_capped(self, dir: Direction) -> Board {
        Board(table::WITH_MERGED.one_direction(self.0, dir)[1])
    }

    /// All four tilts, and the [tiles that each makes](Self::merged_tiles), both in the order of
    /// [`Direction::ALL`].
    ///
    /// ```
    /// # use tilt2048::Board;
    /// let board: Board = "8 2 2 0 / 0 0 0 0 / 0 0 0 0 / 0 0 0 0".parse()?;
    /// let ([_, _, left, _], [made_up, _, made_left, _]) = board.tilt_all_with_merged().unwrap();
    /// assert_eq!(left,      "8 4 0 0 / 0 0 0 0 / 0 0 0 0 / 0 0 0 0".parse()?);
    /// assert_eq!(made_left, "0 4 0 0 / 0 0 0 0 / 0 0 0 0 / 0 0 0 0".parse()?);
    /// assert_eq!(made_up, Board::EMPTY);
    /// # Ok::<(), tilt2048::ParseBoardError>(())
    /// ```
    ///
    /// # Errors
    /// If any of the four would merge two 32768 tiles.
    #[inline]
    pub fn tilt_all_with_merged(self) -> Result<([Board; 4], [Board; 4]), Overflow> {
        self.check_all()?;
        Ok(self.tilt_all_with_merged_capped())
    }

    /// [`tilt_all_with_merged`](Self::tilt_all_with_merged), except that 32768 tiles never merge.
    #[inline]
    #[must_use]
    pub fn tilt_all_with_merged_capped(self) -> ([Board; 4], [Board; 4]) {
        let [tilted, merged] = table::WITH_MERGED.both_axes(self.0);
        (Board::four(tilted), Board::four(merged))
    }
}

impl WideBoard {
    /// Only the tiles that this tilt makes by merging, where they end up.
    ///
    /// # Errors
    /// If two tiles of 2<sup>31</sup> would merge.
    #[inline]
    pub fn merged_tiles(self, dir: Direction) -> Result<WideBoard, Overflow> {
        let tilts = Tilts::new::<false>(self);
        tilts.checked(dir, tilts.merged[dir as usize])
    }

    /// [`merged_tiles`](Self::merged_tiles), except that tiles of 2<sup>31</sup> never merge.
    #[inline]
    #[must_use]
    pub fn merged_tiles_capped(self, dir: Direction) -> WideBoard {
        Tilts::new::<true>(self).merged[dir as usize]
    }

    /// All four tilts, and the tiles that each makes, both in the order of [`Direction::ALL`].
    ///
    /// # Errors
    /// If any of the four would merge two tiles of 2<sup>31</sup>.
    #[inline]
    pub fn tilt_all_with_merged(self) -> Result<([WideBoard; 4], [WideBoard; 4]), Overflow> {
        let tilts = Tilts::new::<false>(self);
        tilts.all_checked((tilts.tilted, tilts.merged))
    }

    /// [`tilt_all_with_merged`](Self::tilt_all_with_merged), except that tiles of 2<sup>31</sup>
    /// never merge.
    #[inline]
    #[must_use]
    pub fn tilt_all_with_merged_capped(self) -> ([WideBoard; 4], [WideBoard; 4]) {
        let tilts = Tilts::new::<true>(self);
        (tilts.tilted, tilts.merged)
    }
}
