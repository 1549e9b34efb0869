//! The least of the images that one symmetry reaches, for every board.

use crate::Symmetry;
use crate::batch::driver::Operation;
use crate::batch::entry::compiled_here;
use crate::batch::kernel::rearrange::{permute, transpose_words};
use crate::batch::kernel::{Block, Layout, knockout};
use crate::batch::slices::{Place, Sink, Source, in_place, separate};
use crate::batch::{Backend, BatchBoard, BatchError, Slot};
use crate::simd::{Simd, Vector};

impl Backend {
    /// [`batch::canonical_under`](crate::batch::canonical_under) on this back end.
    #[inline]
    pub fn canonical_under<B: BatchBoard>(
        self,
        boards: &[B],
        symmetry: Symmetry,
        out: &mut [impl Slot<B>],
    ) -> Result<(), BatchError> {
        let (boards, out) = separate(boards, out)?;
        enter(self, boards, symmetry, out)
    }

    /// [`batch::canonical_under_in_place`](crate::batch::canonical_under_in_place) on this back end.
    #[inline]
    pub fn canonical_under_in_place<B: BatchBoard>(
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
        if symmetry.is_quarter_turn() {
            on.dispatch(CanonicalUnder::<4>(symmetry), boards, out)
        } else {
            on.dispatch(CanonicalUnder::<2>(symmetry), boards, out)
        }
    }
}

/// Applying the symmetry `IMAGES` times gives the board back.
#[derive(Clone, Copy)]
struct CanonicalUnder<const IMAGES: usize>(Symmetry);

impl<B: Layout, const IMAGES: usize> Operation<B> for CanonicalUnder<IMAGES> {
    const STEP: usize = 4;
    const LEFT_OVER: usize = 1;
    type Output = B;

    #[cfg_attr(optimised, inline(always))]
    fn step<S: Simd>(self, simd: S, boards: Source<B>, out: Sink<B>, at: Place) -> bool {
        let mut images = [B::load_unpacked(simd, boards); IMAGES];
        for i in 1..IMAGES {
            images[i] = permute(simd, images[i - 1], self.0.sources());
        }
        if const { B::IS_PACKED } {
            let mut halves = [boards.load(simd); IMAGES];
            for i in 0..IMAGES {
                let [a, b, c, d]: Block<S> = images[i];
                let [first, second] =
                    if i == 0 { halves[0] } else { [a.pack_nibbles(b), c.pack_nibbles(d)] };
                halves[i] = knockout::invert(simd, first.unzip_32(second));
            }
            let [top, bottom] = knockout::invert(simd, knockout::greatest(halves));
            out.store(at, top.zip_32(bottom));
        } else {
            for image in &mut images {
                *image = knockout::invert(simd, transpose_words(*image));
            }
            let rows = knockout::invert(simd, knockout::greatest(images));
            out.store(at, transpose_words(rows));
        }
        true
    }

    #[inline(always)]
    fn fallback(self, board: B, out: Sink<B>, index: usize) -> Result<(), BatchError> {
        out.set(index, board.canonical_under(self.0));
        Ok(())
    }
}
