//! The symmetric images of a wide board.

use super::WideBoard;
use crate::symmetry::Symmetry;
use core::array;

impl WideBoard {
    /// The image under `symmetry`.
    #[inline]
    #[must_use]
    pub fn transformed(self, symmetry: Symmetry) -> WideBoard {
        let flip = [0b0000, 0b0011, 0b1100, 0b1111][symmetry.flips()];
        WideBoard(array::from_fn(|index| {
            let (row, col) = ((index ^ flip) / 4, (index ^ flip) % 4);
            self.0[if symmetry.transposes() { 4 * col + row } else { 4 * row + col }]
        }))
    }

    /// Rows become columns.
    #[inline]
    #[must_use]
    pub fn transposed(self) -> WideBoard {
        self.transformed(Symmetry::Transpose)
    }

    /// Each row reversed.
    #[inline]
    #[must_use]
    pub fn flipped_left_right(self) -> WideBoard {
        self.transformed(Symmetry::FlipLeftRight)
    }

    /// Each column reversed.
    #[inline]
    #[must_use]
    pub fn flipped_up_down(self) -> WideBoard {
        self.transformed(Symmetry::FlipUpDown)
    }

    /// All eight images, in the order of [`Symmetry::ALL`].
    #[inline]
    #[must_use]
    pub fn images(self) -> [WideBoard; 8] {
        Symmetry::ALL.map(|symmetry| self.transformed(symmetry))
    }

    /// The least image: the same board for all eight images.
    #[inline]
    #[must_use]
    pub fn canonical(self) -> WideBoard {
        match self.packed() {
            Some(board) => board.canonical().into(),
            None => self.canonical_with_symmetry().0,
        }
    }

    /// The [`canonical`](Self::canonical) board, and the first of [`Symmetry::ALL`] that gives it.
    #[must_use]
    pub fn canonical_with_symmetry(self) -> (WideBoard, Symmetry) {
        Symmetry::least(self.images())
    }
}
