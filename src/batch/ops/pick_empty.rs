//! The empty cell of each board that a pick names.

use crate::batch::driver::Operation;
use crate::batch::slices::{Place, Sink, Source, separate};
use crate::batch::{Backend, BatchBoard, BatchError, Slot, error::check_length};
use crate::batch::{entry::compiled_here, kernel::Layout};
use crate::simd::{Elementwise, Simd, Vector};

impl Backend {
    /// [`batch::pick_empty`](crate::batch::pick_empty) on this back end.
    #[inline]
    pub fn pick_empty<B: BatchBoard>(
        self,
        boards: &[B],
        fractions_of_65536: &[u16],
        out: &mut [impl Slot<u8>],
    ) -> Result<(), BatchError> {
        let (boards, out) = separate(boards, out)?;
        check_length("picks", boards.len(), fractions_of_65536.len())?;
        enter(self, boards, Source::new(fractions_of_65536), out)
    }
}

compiled_here! {
    fn enter<B>(on: Backend, boards: Source<B>, picks: Source<u16>, out: Sink<u8>) {
        on.dispatch(PickEmpty { picks }, boards, out)
    }
}

#[derive(Clone, Copy)]
struct PickEmpty<'a> {
    picks: Source<'a, u16>,
}

impl<B: Layout> Operation<B> for PickEmpty<'_> {
    const STEP: usize = 8;
    type Output = u8;

    #[inline(always)]
    fn step_len<S: Simd>() -> Option<usize> {
        B::cells_step_len::<S>()
    }

    /// A pick gives a *rank*: the number of empty cells before the picked one. Keep a running count
    /// of empty cells. It exceeds the rank from the picked cell on, so the index of that cell is 16
    /// minus the number of cells where it does.
    #[cfg_attr(optimised, inline(always))]
    fn step<S: Simd>(self, simd: S, boards: Source<B>, out: Sink<u8>, at: Place) -> bool {
        let (mut counts, zero) = (B::load_cells(simd, boards), simd.splat(0));
        let mut count = zero;
        for cells in &mut counts {
            count = count.increment_where(cells.eq_zero());
            *cells = count;
        }
        let [top, bottom] = count.zip_64(count);
        let [picks] = self.picks.part(at.index, <Self as Operation<B>>::STEP * S::LANES).load(simd);
        let ranks = top.add(bottom).zip_8(zero)[0].mul_high_16(picks);
        // The bottom half of a board counts from 0 again.
        let ranks = ranks.pack_nibbles(ranks).sub(zero.zip_64(top)[0]);
        let mut cells = simd.splat(8);
        for count in counts {
            cells = cells.add(count.greater(ranks));
        }
        let [top, bottom] = cells.zip_64(cells);
        out.store_half_lanes(at.index, top.add(bottom));
        true
    }

    #[inline(always)]
    fn fallback(self, board: B, out: Sink<u8>, index: usize) -> Result<(), BatchError> {
        let cell = board.pick_empty(self.picks.get(index));
        out.set(index, cell.map_or(16, |cell| cell.index() as u8));
        Ok(())
    }
}
