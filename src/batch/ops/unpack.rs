//! Packed boards as wide ones.

use crate::batch::slices::{Sink, Source, separate};
use crate::batch::{
    Backend, BatchError, Slot, driver::Operation, driver::Place, kernel::rearrange,
};
use crate::{Board, WideBoard, simd::Simd};

impl Backend {
    /// [`batch::unpack`](crate::batch::unpack) on this back end.
    #[inline]
    pub fn unpack(
        self,
        boards: &[Board],
        out: &mut [impl Slot<WideBoard>],
    ) -> Result<(), BatchError> {
        let (boards, out) = separate(boards, out)?;
        self.enter(Unpack { boards, out }, || compiled(self, boards, out))
    }
}

#[inline(never)]
fn compiled(on: Backend, boards: Source<Board>, out: Sink<WideBoard>) -> Result<(), BatchError> {
    on.dispatch(Unpack { boards, out })
}

#[derive(Clone, Copy)]
struct Unpack<'a> {
    boards: Source<'a, Board>,
    out: Sink<'a, WideBoard>,
}

impl Operation for Unpack<'_> {
    const STEP: usize = 2;
    type Input = Board;
    type Output = WideBoard;

    #[inline(always)]
    fn slices(&self) -> (Source<'_, Board>, Sink<'_, WideBoard>) {
        (self.boards, self.out)
    }

    #[cfg_attr(optimised, inline(always))]
    fn step<S: Simd>(self, simd: S, boards: Source<Board>, at: Place) -> bool {
        let [boards] = boards.load(simd);
        self.out.store_by_lane(at.index, rearrange::unpack(simd, boards));
        true
    }

    #[inline(always)]
    fn fallback(self, index: usize) -> Result<(), BatchError> {
        self.out.set(index, self.boards.get(index).into());
        Ok(())
    }
}
