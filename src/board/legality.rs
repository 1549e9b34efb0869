//! The legal moves of one board.

use super::{Board, WideBoard, packed::neighbours};
use crate::{DirectionSet, simd::small};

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
        self.moves_unless(0)
    }

    /// Exactly the directions in which [`tilt_capped`](Self::tilt_capped) changes the board.
    #[inline]
    #[must_use]
    pub fn legal_moves_capped(self) -> DirectionSet {
        self.moves_unless(small::equal_to(self.0, Self::MAX_EXPONENT))
    }

    /// The legal moves if the cells with a bit in `capped` cannot merge.
    #[inline(always)]
    fn moves_unless(self, capped: u16) -> DirectionSet {
        let tiles = !small::equal_to(self.0, 0);
        // `pairs` has each cell with a neighbour `distance` later, and `equal` compares the two.
        let axis = |distance: u32, pairs: u16, equal: u16| {
            let (near, far) = (tiles, tiles >> distance);
            let open = pairs & (!(near & far) | equal & !capped);
            u8::from(far & open != 0) | u8::from(near & open != 0) << 1
        };
        let vertical = axis(4, 0x0FFF, small::equal_to_later::<4>(self.0));
        let horizontal = axis(1, 0x7777, small::equal_to_later::<1>(self.0));
        DirectionSet::from_low_bits(vertical | horizontal << 2)
    }
}
