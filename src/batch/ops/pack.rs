//! Wide boards as packed ones.

use crate::batch::driver::Operation;
use crate::batch::entry::compiled_here;
use crate::batch::slices::{Place, Sink, Source, separate};
use crate::batch::{Backend, BatchError, Slot};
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
        enter(self, boards, out)
    }
}

compiled_here! {
    fn enter(on: Backend, boards: Source<WideBoard>, out: Sink<Board>) {
        on.dispatch(Pack, boards, out)
    }
}

#[derive(Clone, Copy)]
struct Pack;

impl Operation<WideBoard> for Pack {
    const STEP: usize = 2;
    const FEWEST: usize = 16;
    type Output = Board;

    #[cfg_attr(optimised, inline(always))]
    fn step<S: Simd>(self, simd: S, wide: Source<WideBoard>, out: Sink<Board>, at: Place) -> bool {
        let [first, second] = wide.load_by_lane(simd);
        if first.or(second).intersects(simd.splat(!Board::MAX_EXPONENT)) {
            return false;
        }
        out.store(at, [first.pack_nibbles(second)]);
        true
    }

    #[inline(always)]
    fn fallback(self, board: WideBoard, out: Sink<Board>, index: usize) -> Result<(), BatchError> {
        out.set(index, board.packed().ok_or(BatchError::TooLarge { index })?);
        Ok(())
    }
}
