//! All four tilts of every board, with or without the tiles that they make.

use crate::batch::driver::Operation;
use crate::batch::entry::{compiled_here, dispatch_by_rule};
use crate::batch::kernel::{Layout, four_tilts};
use crate::batch::slices::{Place, Sink, Source, separate};
use crate::batch::{Backend, BatchBoard, BatchError, Slot, error::check_length};
use crate::simd::Simd;

impl Backend {
    /// [`batch::tilt_all`](crate::batch::tilt_all) on this back end.
    #[inline]
    pub fn tilt_all<B: BatchBoard>(
        self,
        boards: &[B],
        out: &mut [impl Slot<[B; 4]>],
    ) -> Result<(), BatchError> {
        let (boards, out) = separate(boards, out)?;
        enter(self, boards, out)
    }

    /// [`batch::tilt_all_with_merged`](crate::batch::tilt_all_with_merged) on this back end.
    #[inline]
    pub fn tilt_all_with_merged<B: BatchBoard>(
        self,
        boards: &[B],
        out: &mut [impl Slot<[B; 4]>],
        merged: &mut [impl Slot<[B; 4]>],
    ) -> Result<(), BatchError> {
        let (boards, out) = separate(boards, out)?;
        check_length("merged", boards.len(), merged.len())?;
        enter_with_merged(self, boards, out, Sink::new(merged))
    }
}

compiled_here! {
    fn enter<B>(on: Backend, boards: Source<B>, out: Sink<[B; 4]>) {
        dispatch_by_rule!(on, TiltAll::<B, false, CAPPED> { merged: out }, boards, out)
    }
}

compiled_here! {
    fn enter_with_merged<B>(on: Backend, boards: Source<B>, out: Sink<[B; 4]>, merged: Sink<[B; 4]>) {
        dispatch_by_rule!(on, TiltAll::<B, true, CAPPED> { merged }, boards, out)
    }
}

/// `merged` is written only if `MERGED`.
#[derive(Clone, Copy)]
struct TiltAll<'a, B, const MERGED: bool, const CAPPED: bool> {
    merged: Sink<'a, [B; 4]>,
}

impl<B: Layout, const MERGED: bool, const CAPPED: bool> Operation<B>
    for TiltAll<'_, B, MERGED, CAPPED>
{
    const STEP: usize = 4;
    /// One packed board's four tilts are so cheap that only a full step of two lanes beats them.
    const FEWEST: usize = 4 * B::PER_LANE;
    const LEFT_OVER: usize = if B::IS_PACKED { 3 } else { 2 };
    type Output = [B; 4];

    #[inline(always)]
    fn step_len<S: Simd>() -> Option<usize> {
        // With NEON, one packed board's look-ups beat a step.
        four_tilts::step_len::<S, B>().filter(|_| !(cfg!(neon_vectors) && B::IS_PACKED))
    }

    #[cfg_attr(optimised, inline(always))]
    fn step<S: Simd>(self, simd: S, boards: Source<B>, out: Sink<[B; 4]>, at: Place) -> bool {
        let Some([all, merged]) = four_tilts::of_step::<S, B, CAPPED>(simd, boards) else {
            return false;
        };
        let per_part = B::PER_LANE * S::LANES;
        for part in 0..B::PARTS {
            let fours = B::by_board::<S>(B::to_boards(simd, all, part));
            out.store_by_lane(at.index + part * per_part, fours);
        }
        for part in 0..if MERGED { B::PARTS } else { 0 } {
            let fours = B::by_board::<S>(B::to_boards(simd, merged, part));
            self.merged.store_by_lane(at.index + part * per_part, fours);
        }
        true
    }

    #[inline(always)]
    fn fallback(self, board: B, out: Sink<[B; 4]>, index: usize) -> Result<(), BatchError> {
        if const { !MERGED } {
            return four_tilts::of_one::<B, CAPPED>(board, index, |all| out.set(index, all));
        }
        four_tilts::check_one::<B, CAPPED>(board, index)?;
        let (all, merged) = board.tilt_all_with_merged_capped();
        out.set(index, all);
        self.merged.set(index, merged);
        Ok(())
    }
}
