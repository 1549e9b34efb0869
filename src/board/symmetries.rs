//! The symmetric images of a board, and the least of them.

use super::{AnyBoard, Board, WideBoard, packed::nibbles};
use crate::{Symmetry, simd::small};
#[cfg(avx512)]
use crate::{simd::avx512::Avx512, vector_symmetries::Symmetries};

impl Board {
    /// The image under `symmetry`.
    ///
    /// ```
    /// # use tilt2048::{Board, Symmetry};
    /// let before: Board = "2 4 0 0 / 0 0 0 0 / 0 0 0 0 / 0 0 0 0".parse()?;
    /// let after: Board  = "0 0 0 2 / 0 0 0 4 / 0 0 0 0 / 0 0 0 0".parse()?;
    /// assert_eq!(before.transformed(Symmetry::Clockwise), after);
    /// # Ok::<(), tilt2048::ParseBoardError>(())
    /// ```
    #[inline]
    #[must_use]
    pub const fn transformed(self, symmetry: Symmetry) -> Board {
        let grid = nibbles::transpose_if(symmetry.transposes(), self.0);
        Board(nibbles::flips(grid)[symmetry.flips()])
    }

    /// Rows become columns.
    ///
    /// ```
    /// # use tilt2048::Board;
    /// let board: Board = "2 4 0 0 / 0 0 0 0 / 0 0 0 0 / 0 0 0 0".parse()?;
    /// assert_eq!(board.transposed(),         "2 0 0 0 / 4 0 0 0 / 0 0 0 0 / 0 0 0 0".parse()?);
    /// assert_eq!(board.flipped_left_right(), "0 0 4 2 / 0 0 0 0 / 0 0 0 0 / 0 0 0 0".parse()?);
    /// assert_eq!(board.flipped_up_down(),    "0 0 0 0 / 0 0 0 0 / 0 0 0 0 / 2 4 0 0".parse()?);
    /// # Ok::<(), tilt2048::ParseBoardError>(())
    /// ```
    #[inline]
    #[must_use]
    pub const fn transposed(self) -> Board {
        self.transformed(Symmetry::Transpose)
    }

    /// Each row reversed.
    #[inline]
    #[must_use]
    pub const fn flipped_left_right(self) -> Board {
        Board(nibbles::flip_left_right(self.0))
    }

    /// Each column reversed.
    #[inline]
    #[must_use]
    pub const fn flipped_up_down(self) -> Board {
        self.transformed(Symmetry::FlipUpDown)
    }

    /// All eight images, in the order of [`Symmetry::ALL`].
    #[inline]
    #[must_use]
    pub const fn images(self) -> [Board; 8] {
        let [a, b, c, d] = nibbles::flips(self.0);
        let [e, f, g, h] = nibbles::flips(nibbles::transpose(self.0));
        [Board(a), Board(b), Board(c), Board(d), Board(e), Board(f), Board(g), Board(h)]
    }

    /// The image with the least bits: the same board for all eight images.
    ///
    /// ```
    /// # use tilt2048::Board;
    /// let before: Board = "0 0 0 0 / 0 0 0 0 / 0 0 0 4 / 0 0 0 2".parse()?;
    /// let after: Board  = "2 4 0 0 / 0 0 0 0 / 0 0 0 0 / 0 0 0 0".parse()?;
    /// assert_eq!(before.canonical(), after);
    /// # Ok::<(), tilt2048::ParseBoardError>(())
    /// ```
    #[inline]
    #[must_use]
    pub fn canonical(self) -> Board {
        // With these features, the compiler would turn the chain below into branches.
        #[cfg(avx512)]
        if let Some(simd) = Avx512::guaranteed() {
            let images = Symmetries::new(simd, Symmetry::ALL).apply(simd.words([self.0; 8]));
            return Board(images.least_64());
        }
        // One chain, not a tree: the compiler turns the root of a tree into a branch.
        let [a, b, c, d] = nibbles::flips(self.0);
        let [e, f, g, h] = nibbles::flips(nibbles::transpose(self.0));
        Board(a.min(c).min(d).min(b).min(e).min(g).min(h).min(f))
    }

    /// The [`canonical`](Self::canonical) board, and the first of [`Symmetry::ALL`] that gives it.
    ///
    /// ```
    /// # use tilt2048::{Board, Direction};
    /// let board: Board = "0 0 0 0 / 0 0 0 0 / 0 0 0 4 / 0 0 0 2".parse()?;
    /// let (canonical, symmetry) = board.canonical_with_symmetry();
    /// assert_eq!(board.transformed(symmetry), canonical);
    /// // A move stored for the canonical board, taken back to this one:
    /// assert_eq!(Direction::Down.transformed(symmetry.inverse()), Direction::Left);
    /// # Ok::<(), tilt2048::ParseBoardError>(())
    /// ```
    #[inline]
    #[must_use]
    pub fn canonical_with_symmetry(self) -> (Board, Symmetry) {
        Symmetry::least(self.images())
    }

    /// The least board reached by applying `symmetry` any number of times, none included. It suits
    /// a tablebase whose pattern has only that symmetry.
    ///
    /// ```
    /// # use tilt2048::{Board, Symmetry};
    /// let before: Board = "0 0 0 0 / 0 0 0 0 / 0 0 0 0 / 0 2 0 4".parse()?;
    /// let after: Board  = "0 0 0 0 / 0 0 0 2 / 0 0 0 0 / 0 0 0 4".parse()?;
    /// assert_eq!(before.canonical_under(Symmetry::Transpose), after);
    /// assert_eq!(after.canonical_under(Symmetry::Transpose), after);
    /// # Ok::<(), tilt2048::ParseBoardError>(())
    /// ```
    #[inline]
    #[must_use]
    pub fn canonical_under(self, symmetry: Symmetry) -> Board {
        least_under(self, symmetry, Ord::min)
    }
}

impl WideBoard {
    /// The image under `symmetry`.
    #[inline]
    #[must_use]
    pub fn transformed(self, symmetry: Symmetry) -> WideBoard {
        let board = if symmetry.transposes() { WideBoard(small::transpose(self.0)) } else { self };
        board.flips()[symmetry.flips()]
    }

    /// The board, flipped left to right, flipped up to down, and flipped both ways.
    #[inline(always)]
    fn flips(self) -> [WideBoard; 4] {
        let flip_up_down = |bits: u128| {
            let [top, bottom] = [bits as u64, (bits >> 64) as u64].map(|half| half.rotate_left(32));
            u128::from(bottom) | u128::from(top) << 64
        };
        let (bits, half_turn) = (self.to_u128(), self.to_u128().swap_bytes());
        let board = |bits: u128| WideBoard(bits.to_le_bytes());
        [self, board(flip_up_down(half_turn)), board(flip_up_down(bits)), board(half_turn)]
    }

    /// The same, by one shuffle each where the build has that instruction. It gains a third, unless
    /// the flips are compared next: taking them out of vectors is up to three times as slow.
    #[inline(always)]
    fn flips_in_vectors(self) -> [WideBoard; 4] {
        if !cfg!(target_feature = "ssse3") {
            return self.flips();
        }
        [self, self.shuffled(0b0011), self.shuffled(0b1100), self.shuffled(0b1111)]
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
        self.flips_in_vectors()[1]
    }

    /// Each column reversed.
    #[inline]
    #[must_use]
    pub fn flipped_up_down(self) -> WideBoard {
        self.shuffled(0b1100)
    }

    /// Swaps each cell with the one whose index differs in these bits.
    #[inline(always)]
    fn shuffled(self, bits: usize) -> WideBoard {
        WideBoard(core::array::from_fn(|cell| self.0[cell ^ bits]))
    }

    /// All eight images, in the order of [`Symmetry::ALL`].
    #[inline]
    #[must_use]
    pub fn images(self) -> [WideBoard; 8] {
        self.images_by(Self::flips_in_vectors)
    }

    #[inline(always)]
    fn images_by(self, flips: impl Fn(WideBoard) -> [WideBoard; 4]) -> [WideBoard; 8] {
        let ([a, b, c, d], [e, f, g, h]) = (flips(self), flips(self.transposed()));
        [a, b, c, d, e, f, g, h]
    }

    /// The least image: the same board for all eight images.
    #[inline]
    #[must_use]
    pub fn canonical(self) -> WideBoard {
        if let Some(board) = self.packed() {
            return board.canonical().into();
        }
        least_wide(self.images_by(Self::flips))
    }

    /// The least board reached by applying `symmetry` any number of times, none included.
    #[inline]
    #[must_use]
    pub fn canonical_under(self, symmetry: Symmetry) -> WideBoard {
        least_under(self, symmetry, |a, b| least_wide([a, b]))
    }

    /// The [`canonical`](Self::canonical) board, and the first of [`Symmetry::ALL`] that gives it.
    #[must_use]
    pub fn canonical_with_symmetry(self) -> (WideBoard, Symmetry) {
        Symmetry::least(self.images_by(Self::flips))
    }
}

#[inline(always)]
fn least_under<B: AnyBoard>(board: B, symmetry: Symmetry, min: impl Fn(B, B) -> B) -> B {
    let least = min(board, board.transformed(symmetry));
    if !symmetry.is_quarter_turn() {
        return least;
    }
    min(least, min(board.transformed(Symmetry::HalfTurn), board.transformed(symmetry.inverse())))
}

/// Half by half, since the compiler makes a branch of a 128-bit minimum.
#[inline(always)]
fn least_wide<const N: usize>(boards: [WideBoard; N]) -> WideBoard {
    let boards = boards.map(WideBoard::to_u128);
    let high = boards.iter().fold(u64::MAX, |least, &bits| least.min((bits >> 64) as u64));
    let low = boards.iter().fold(u64::MAX, |least, &bits| {
        least.min(bits as u64 | u64::from((bits >> 64) as u64 != high).wrapping_neg())
    });
    WideBoard((u128::from(high) << 64 | u128::from(low)).to_le_bytes())
}
