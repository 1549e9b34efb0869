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
    /// Two vectors of packed boards. With one, the loop around a step costs a tenth more time.
    const STEP: usize = 4;
    const FEWEST: usize = 16;
    type Output = Board;

    #[cfg_attr(optimised, inline(always))]
    fn step<S: Simd>(self, simd: S, wide: Source<WideBoard>, out: Sink<Board>, at: Place) -> bool {
        let half = 2 * S::LANES;
        let [a, b] = wide.load_by_lane(simd);
        let [c, d] = wide.part(half, half).load_by_lane(simd);
        if a.or(b).or(c).or(d).intersects(simd.splat(!Board::MAX_EXPONENT)) {
            return false;
        }
        out.store(at, [a.pack_nibbles(b), c.pack_nibbles(d)]);
        true
    }

    #[inline(always)]
    fn fallback(self, board: WideBoard, out: Sink<Board>, index: usize) -> Result<(), BatchError> {
        out.set(index, board.packed().ok_or(BatchError::TooLarge { index })?);
        Ok(())
    }
}
