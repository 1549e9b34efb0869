//! Packed boards as wide ones.

use crate::batch::driver::Operation;
use crate::batch::entry::compiled_here;
use crate::batch::slices::{Place, Sink, Source, separate};
use crate::batch::{Backend, BatchError, Slot, kernel::rearrange};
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
        enter(self, boards, out)
    }
}

compiled_here! {
    fn enter(on: Backend, boards: Source<Board>, out: Sink<WideBoard>) {
        on.dispatch(Unpack, boards, out)
    }
}

#[derive(Clone, Copy)]
struct Unpack;

impl Operation<Board> for Unpack {
    /// Two vectors of packed boards. With one, the loop around a step costs a fifth more time.
    const STEP: usize = 4;
    const FEWEST: usize = 16;
    type Output = WideBoard;

    #[cfg_attr(optimised, inline(always))]
    fn step<S: Simd>(self, simd: S, bits: Source<Board>, out: Sink<WideBoard>, at: Place) -> bool {
        let [first, second] = bits.load(simd);
        out.store_by_lane(at.index, rearrange::unpack(simd, first));
        out.store_by_lane(at.index + 2 * S::LANES, rearrange::unpack(simd, second));
        true
    }

    #[inline(always)]
    fn fallback(self, board: Board, out: Sink<WideBoard>, index: usize) -> Result<(), BatchError> {
        out.set(index, board.into());
        Ok(())
    }
}
