//! All four tilts of every board.

use crate::batch::entry::{compiled_here, run_under_rule};
use crate::batch::kernel::{Exponents, Layout};
use crate::batch::slices::{Sink, Source, separate};
use crate::batch::{Backend, BatchBoard, BatchError, Slot, driver::Operation};
use crate::simd::{Elementwise, Simd};
use crate::vector_rule::merge;

impl Backend {
    /// [`batch::tilt_all`](crate::batch::tilt_all) on this back end.
    #[inline]
    pub fn tilt_all<B: BatchBoard>(
        self,
        boards: &[B],
        out: &mut [impl Slot<[B; 4]>],
    ) -> Result<(), BatchError> {
        let (boards, out) = separate(boards, out)?;
        run(self, boards, out)
    }
}

compiled_here! {
    fn run<B>(on: Backend, boards: Source<B>, out: Sink<[B; 4]>) {
        run_under_rule!(on, TiltAll::<B, CAPPED> { boards, out })
    }
}

#[derive(Clone, Copy)]
struct TiltAll<'a, B, const CAPPED: bool> {
    boards: Source<'a, B>,
    out: Sink<'a, [B; 4]>,
}

impl<B: Layout, const CAPPED: bool> Operation for TiltAll<'_, B, CAPPED> {
    const STEP: usize = 4;
    // One packed board's four tilts are so cheap that only a full step of two lanes beats them.
    const FEWEST: usize = 4 * B::PER_LANE;
    const OVERLAPS: bool = false;
    type Board = B;
    type Output = [B; 4];

    #[inline(always)]
    fn slices(&self) -> (Source<'_, B>, Sink<'_, [B; 4]>) {
        (self.boards, self.out)
    }

    #[cfg_attr(optimised, inline(always))]
    fn step<S: Simd>(self, simd: S, index: usize) -> bool {
        let exponents = Exponents::<S, B, CAPPED>::new(simd);
        let [columns, rows] = B::load_axes(simd, self.boards, index);
        let (columns, rows) = (merge(exponents, columns), merge(exponents, rows));
        // A direction overflows exactly if its opposite does.
        if exponents.overflowed(columns.overflow_bits.or(rows.overflow_bits)) {
            return false;
        }
        let (up, down) = (columns.toward_first(), columns.toward_last());
        let (left, right) = (rows.toward_first(), rows.toward_last());
        B::store_axes(simd, self.out, index, [up.tilted, down.tilted, left.tilted, right.tilted]);
        true
    }

    #[inline(always)]
    fn fallback(self, index: usize) -> Result<(), BatchError> {
        let board = self.boards.get(index);
        // Not `?`, whose `Result` the compiler would copy through memory piece by piece.
        let Ok(all) = (if CAPPED { Ok(board.tilt_all_capped()) } else { board.tilt_all() }) else {
            return Err(BatchError::Overflow { index });
        };
        self.out.set(index, all);
        Ok(())
    }
}
