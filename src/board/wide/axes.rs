//! All four tilts of one wide board at once, whatever its tiles, with no table and no branch.
//!
//! Its four columns and four rows are the eight lines of one run of the vector rule.

use super::WideBoard;
use crate::simd::{Elementwise, small::Bytes};
use crate::vector_rule::{Encoding, merge};
use crate::{Direction, Overflow};

/// The compiler drops the work for whatever is not read.
pub struct Tilts {
    board: WideBoard,
    /// In the order of [`Direction::ALL`].
    pub tilted: [WideBoard; 4],
    pub merged: [WideBoard; 4],
    /// A byte for each column and then for each row, which is not 0 if that line overflows.
    overflows: u64,
}

impl Tilts {
    /// Unless `CAPPED`, a result is a valid board only once its direction has been checked.
    #[inline(always)]
    pub fn new<const CAPPED: bool>(board: WideBoard) -> Tilts {
        let merged = merge(WideExponents::<CAPPED>, Bytes::rows_and_columns(board.0));
        let (near, far) = (merged.toward_first(), merged.toward_last());
        let boards = |near, far| {
            let ([up, left], [down, right]) = (Bytes::to_matrices(near), Bytes::to_matrices(far));
            [WideBoard(up), WideBoard(down), WideBoard(left), WideBoard(right)]
        };
        let too_large = Bytes::splat(WideBoard::MAX_EXPONENT + 1);
        Tilts {
            board,
            tilted: boards(near.tilted, far.tilted),
            merged: boards(near.merged, far.merged),
            overflows: merged.overflow_bits.and(too_large).to_bits(),
        }
    }

    /// `result`, unless a tilt in `dir` overflows.
    #[inline(always)]
    pub fn checked<T>(&self, dir: Direction, result: T) -> Result<T, Overflow> {
        let overflows = (self.overflows >> if dir.is_vertical() { 0 } else { 32 }) as u32;
        if overflows == 0 { Ok(result) } else { overflow(self.board, dir) }
    }

    /// `result`, unless any tilt overflows.
    #[inline(always)]
    pub fn all_checked<T>(&self, result: T) -> Result<T, Overflow> {
        // A direction overflows exactly if its opposite does.
        let dir = if self.overflows as u32 != 0 { Direction::Up } else { Direction::Left };
        if self.overflows == 0 { Ok(result) } else { overflow(self.board, dir) }
    }
}

/// The error for the first line that overflows, once a faster check has found that one does.
///
/// It returns the whole `Result`, or the compiler would cut a board into pieces around the error.
#[cold]
#[inline(never)]
fn overflow<T>(board: WideBoard, dir: Direction) -> Result<T, Overflow> {
    Err(Overflow::locate(board, dir, WideBoard::MAX_EXPONENT))
}

#[derive(Clone, Copy)]
struct WideExponents<const CAPPED: bool>;

impl<const CAPPED: bool> Encoding<Bytes> for WideExponents<CAPPED> {
    const CAPPED: bool = CAPPED;

    #[inline(always)]
    fn mergeable(self, cells: Bytes) -> Bytes {
        let unless_empty = cells.or(cells.eq_zero());
        let top = Bytes::splat(WideBoard::MAX_EXPONENT);
        if CAPPED { unless_empty.or(cells.eq(top)) } else { unless_empty }
    }

    #[inline(always)]
    fn grow_where(self, cells: Bytes, mask: Bytes) -> [Bytes; 2] {
        [cells.increment_where(mask); 2]
    }
}
