//! The legal moves of one board.

use super::{Board, WideBoard, packed::neighbours};
use crate::DirectionSet;

impl Board {
    /// The directions in which the rule changes the board. A move that overflows is legal.
    ///
    /// ```
    /// # use tilt2048::{Board, Direction};
    /// let board: Board = "4 2 0 0 / 16 0 0 0 / 0 0 0 0 / 0 0 0 0".parse()?;
    /// assert!(board.legal_moves().iter().eq([Direction::Down, Direction::Right]));
    /// # Ok::<(), tilt2048::ParseBoardError>(())
    /// ```
    #[inline]
    #[must_use]
    pub fn legal_moves(self) -> DirectionSet {
        DirectionSet::from_low_bits(neighbours::moves::<false>(self.0))
    }

    /// Exactly the directions in which [`tilt_capped`](Self::tilt_capped) changes the board.
    #[inline]
    #[must_use]
    pub fn legal_moves_capped(self) -> DirectionSet {
        DirectionSet::from_low_bits(neighbours::moves::<true>(self.0))
    }
}

impl WideBoard {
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
}
