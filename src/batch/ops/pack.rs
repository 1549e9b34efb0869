//! Wide boards as packed ones.

use crate::batch::slices::{Sink, Source, separate};
use crate::batch::{Backend, BatchError, Slot, driver::Operation, driver::Place};
use crate::simd::{Elementwise, Simd, Vector};
use crate::{Board, WideBoard};

impl Backend {
    /// [`batch::pack`](crate::batch::pack) on this back end.
    #[inline]
    pub fn pack(
        self,
        boards: &[WideBoard],
        out: &mut [impl Slot<Board>],
    ) -> Result<(), BatchError> {
        let (boards, out) = separate(boards, out)?;
        self.enter(Pack { boards, out }, || compiled(self, boards, out))
    }
}

#[inline(never)]
fn compiled(on: Backend, boards: Source<WideBoard>, out: Sink<Board>) -> Result<(), BatchError> {
    on.dispatch(Pack { boards, out })
}

#[derive(Clone, Copy)]
struct Pack<'a> {
    boards: Source<'a, WideBoard>,
    out: Sink<'a, Board>,
}

impl Operation for Pack<'_> {
    const STEP: usize = 2;
    type Input = WideBoard;
    type Output = Board;

    #[inline(always)]
    fn slices(&self) -> (Source<'_, WideBoard>, Sink<'_, Board>) {
        (self.boards, self.out)
    }

    #[cfg_attr(optimised, inline(always))]
    fn step<S: Simd>(self, simd: S, boards: Source<WideBoard>, at: Place) -> bool {
        let [first, second] = boards.load_by_lane(simd);
        if first.or(second).intersects(simd.splat(!Board::MAX_EXPONENT)) {
            return false;
        }
        self.out.store(at, [first.pack_nibbles(second)]);
        true
    }

    #[inline(always)]
    fn fallback(self, index: usize) -> Result<(), BatchError> {
        self.out.set(index, self.boards.get(index).packed().ok_or(BatchError::TooLarge { index })?);
        Ok(())
    }
}
