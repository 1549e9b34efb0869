//! Wide boards as packed ones.

use crate::batch::slices::{Sink, Source, separate};
use crate::batch::{Backend, BatchError, Slot, driver::Operation};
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
        run(self, Pack { boards, out })
    }
}

/// Not generic, so that it is compiled in this crate.
#[inline(never)]
fn run(on: Backend, pack: Pack) -> Result<(), BatchError> {
    on.run(pack)
}

#[derive(Clone, Copy)]
struct Pack<'a> {
    boards: Source<'a, WideBoard>,
    out: Sink<'a, Board>,
}

impl Operation for Pack<'_> {
    const STEP: usize = 2;
    type Board = WideBoard;
    type Output = Board;

    #[inline(always)]
    fn slices(&self) -> (Source<'_, WideBoard>, Sink<'_, Board>) {
        (self.boards, self.out)
    }

    #[cfg_attr(optimised, inline(always))]
    fn step<S: Simd>(self, simd: S, index: usize) -> bool {
        let [first, second] = self.boards.load(simd, index);
        if first.or(second).intersects(simd.splat(!Board::MAX_EXPONENT)) {
            return false;
        }
        self.out.store(index, [first.pack_nibbles(second).weave_lanes(size_of::<Board>())]);
        true
    }

    #[inline(always)]
    fn fallback(self, index: usize) -> Result<(), BatchError> {
        self.out.set(index, self.boards.get(index).packed().ok_or(BatchError::TooLarge { index })?);
        Ok(())
    }
}
