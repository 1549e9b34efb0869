//! Every board's image under one symmetry.

use crate::Symmetry;
use crate::batch::driver::Operation;
use crate::batch::entry::compiled_here;
use crate::batch::kernel::{Layout, rearrange::permute};
use crate::batch::slices::{Place, Sink, Source, in_place, separate};
use crate::batch::{Backend, BatchBoard, BatchError, Slot};
use crate::simd::Simd;

impl Backend {
    /// [`batch::transformed`](crate::batch::transformed) on this back end.
    #[inline]
    pub fn transformed<B: BatchBoard>(
        self,
        boards: &[B],
        symmetry: Symmetry,
        out: &mut [impl Slot<B>],
    ) -> Result<(), BatchError> {
        let (boards, out) = separate(boards, out)?;
        enter(self, boards, symmetry, out)
    }

    /// [`batch::transformed_in_place`](crate::batch::transformed_in_place) on this back end.
    #[inline]
    pub fn transformed_in_place<B: BatchBoard>(
        self,
        boards: &mut [B],
        symmetry: Symmetry,
    ) -> Result<(), BatchError> {
        let (boards, out) = in_place(boards);
        enter(self, boards, symmetry, out)
    }
}

compiled_here! {
    fn enter<B>(on: Backend, boards: Source<B>, symmetry: Symmetry, out: Sink<B>) {
        on.dispatch(Transformed(symmetry), boards, out)
    }
}

#[derive(Clone, Copy)]
struct Transformed(Symmetry);

impl<B: Layout> Operation<B> for Transformed {
    const STEP: usize = 4;
    type Output = B;

    #[cfg_attr(optimised, inline(always))]
    fn step<S: Simd>(self, simd: S, boards: Source<B>, out: Sink<B>, at: Place) -> bool {
        let images = permute(simd, B::load_unpacked(simd, boards), self.0.sources());
        B::store_unpacked::<S>(out, at, images);
        true
    }

    #[inline(always)]
    fn fallback(self, board: B, out: Sink<B>, index: usize) -> Result<(), BatchError> {
        out.set(index, board.transformed(self.0));
        Ok(())
    }
}
