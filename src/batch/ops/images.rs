//! The eight symmetric images of every board.

use crate::Symmetry;
use crate::batch::driver::Operation;
use crate::batch::entry::compiled_here;
use crate::batch::kernel::{Layout, each, rearrange::unpack};
use crate::batch::slices::{Place, Sink, Source, separate};
use crate::batch::{Backend, BatchBoard, BatchError, Slot};
use crate::simd::{Simd, Vector};

impl Backend {
    /// [`batch::images`](crate::batch::images) on this back end.
    #[inline]
    pub fn images<B: BatchBoard>(
        self,
        boards: &[B],
        out: &mut [impl Slot<[B; 8]>],
    ) -> Result<(), BatchError> {
        let (boards, out) = separate(boards, out)?;
        enter(self, boards, out)
    }
}

compiled_here! {
    fn enter<B>(on: Backend, boards: Source<B>, out: Sink<[B; 8]>) {
        on.dispatch(Images, boards, out)
    }
}

#[derive(Clone, Copy)]
struct Images;

impl<B: Layout> Operation<B> for Images {
    const STEP: usize = B::PER_LANE;
    type Output = [B; 8];

    #[cfg_attr(optimised, inline(always))]
    fn step<S: Simd>(self, simd: S, boards: Source<B>, out: Sink<[B; 8]>, at: Place) -> bool {
        #[cfg(avx512)]
        if let Some(simd) = B::by_nibbles(simd) {
            let all = crate::batch::kernel::Symmetries::new(simd, Symmetry::ALL);
            let [boards] = boards.load(simd);
            let images = each!(i in [0, 1, 2, 3, 4, 5, 6, 7] => {
                all.apply(boards.look_up_64(simd.words([i; 8])))
            });
            out.store(Place { streams: false, ..at }, images);
            return true;
        }
        let [boards] = boards.load(simd);
        if const { B::IS_PACKED } {
            let [first, second] = unpack(simd, boards);
            let [[a, b, c, d], [e, f, g, h]] = each!(board in [first, second] => {
                let images = images(simd, board);
                each!(i in [0, 2, 4, 6] => images[i].pack_nibbles(images[i + 1]))
            });
            out.store_by_lane(at.index, [a, b, c, d, e, f, g, h]);
        } else {
            out.store_by_lane(at.index, images(simd, boards));
        }
        true
    }

    #[inline(always)]
    fn fallback(self, board: B, out: Sink<[B; 8]>, index: usize) -> Result<(), BatchError> {
        out.set(index, board.images());
        Ok(())
    }
}

#[cfg_attr(optimised, inline(always))]
fn images<S: Simd>(simd: S, unpacked: S::Vector) -> [S::Vector; 8] {
    each!(i in [0, 1, 2, 3, 4, 5, 6, 7] => match i {
        0 => unpacked,
        _ => unpacked.shuffle(simd.repeat(Symmetry::ALL[i].sources())),
    })
}
