//! Each board in a direction of its own, with or without the tiles that its tilt makes.

use super::tilt::tilt_one;
use crate::batch::entry::{compiled_here, run_under_rule};
use crate::batch::kernel::{Exponents, Layout, each, rearrange::transpose_words, settle};
use crate::batch::slices::{Sink, Source, in_place, separate};
use crate::batch::{Backend, BatchBoard, BatchError, Slot, driver::Operation, error::check_length};
use crate::simd::{LaneChoices, Simd, Vector};
use crate::vector_rule::merge;
use crate::{Direction, Symmetry};

impl Backend {
    /// [`batch::tilt_each`](crate::batch::tilt_each) on this back end.
    #[inline]
    pub fn tilt_each<B: BatchBoard>(
        self,
        boards: &[B],
        dirs: &[Direction],
        out: &mut [impl Slot<B>],
    ) -> Result<(), BatchError> {
        let (boards, out) = separate(boards, out)?;
        run(self, boards, dirs, out)
    }

    /// [`batch::tilt_each_in_place`](crate::batch::tilt_each_in_place) on this back end.
    #[inline]
    pub fn tilt_each_in_place<B: BatchBoard>(
        self,
        boards: &mut [B],
        dirs: &[Direction],
    ) -> Result<(), BatchError> {
        let (boards, out) = in_place(boards);
        run(self, boards, dirs, out)
    }

    /// [`batch::tilt_each_with_merged`](crate::batch::tilt_each_with_merged) on this back end.
    #[inline]
    pub fn tilt_each_with_merged<B: BatchBoard>(
        self,
        boards: &[B],
        dirs: &[Direction],
        out: &mut [impl Slot<B>],
        merged: &mut [impl Slot<B>],
    ) -> Result<(), BatchError> {
        let (boards, out) = separate(boards, out)?;
        run_with_merged(self, boards, dirs, out, Sink::new(merged))
    }

    /// [`batch::tilt_each_with_merged_in_place`](crate::batch::tilt_each_with_merged_in_place) on
    /// this back end.
    #[inline]
    pub fn tilt_each_with_merged_in_place<B: BatchBoard>(
        self,
        boards: &mut [B],
        dirs: &[Direction],
        merged: &mut [impl Slot<B>],
    ) -> Result<(), BatchError> {
        let (boards, out) = in_place(boards);
        run_with_merged(self, boards, dirs, out, Sink::new(merged))
    }
}

compiled_here! {
    fn run<B>(on: Backend, boards: Source<B>, dirs: &[Direction], out: Sink<B>) {
        check_length("dirs", boards.len(), dirs.len())?;
        run_under_rule!(on, TiltEach::<B, false, CAPPED> { boards, dirs, out, merged: out })
    }
}

compiled_here! {
    fn run_with_merged<B>(
        on: Backend,
        boards: Source<B>,
        dirs: &[Direction],
        out: Sink<B>,
        merged: Sink<B>,
    ) {
        check_length("dirs", boards.len(), dirs.len())?;
        check_length("merged", boards.len(), merged.len())?;
        run_under_rule!(on, TiltEach::<B, true, CAPPED> { boards, dirs, out, merged })
    }
}

/// `merged` is written only if `MERGED`.
#[derive(Clone, Copy)]
struct TiltEach<'a, B, const MERGED: bool, const CAPPED: bool> {
    boards: Source<'a, B>,
    dirs: &'a [Direction],
    out: Sink<'a, B>,
    merged: Sink<'a, B>,
}

impl<B: Layout, const MERGED: bool, const CAPPED: bool> Operation
    for TiltEach<'_, B, MERGED, CAPPED>
{
    const STEP: usize = 4;
    // Wide boards lose about 6% in pairs, but with merged tiles they gain 3% to 15%.
    const PAIRED: bool = B::IS_PACKED || MERGED;
    type Board = B;
    type Output = B;

    #[inline(always)]
    fn slices(&self) -> (Source<'_, B>, Sink<'_, B>) {
        (self.boards, self.out)
    }

    #[cfg_attr(optimised, inline(always))]
    fn step<S: Simd>(self, simd: S, index: usize) -> bool {
        let dirs = &self.dirs[index..][..Self::STEP * S::LANES];
        let orientations = each!(vector in [0, 1, 2, 3] => simd.choose(ORIENTATIONS, |lane| {
            dirs[B::unpacked_position::<S>(vector, lane)] as usize
        }));
        let exponents = Exponents::<S, B, CAPPED>::new(simd);
        let boards = B::load_unpacked(simd, self.boards, index);
        let merged = merge(exponents, transpose_words(orient(boards, orientations)));
        let settled = merged.toward_first();
        let tilted = orient(transpose_words(settled.tilted), orientations);
        settle(tilted);
        if exponents.overflowed(merged.overflow_bits) {
            return false;
        }
        B::store_unpacked::<S>(self.out, index, tilted);
        if MERGED {
            let made = orient(transpose_words(settled.made), orientations);
            B::store_unpacked::<S>(self.merged, index, made);
        }
        true
    }

    #[inline(always)]
    fn fallback(self, index: usize) -> Result<(), BatchError> {
        let (board, dir) = (self.boards.get(index), self.dirs[index]);
        self.out.set(index, tilt_one::<B, CAPPED>(board, dir, index)?);
        if MERGED {
            // Where nothing overflows, the two rules agree.
            self.merged.set(index, board.merged_tiles_capped(dir));
        }
        Ok(())
    }
}

/// For each direction, the byte shuffle after which that tilt is a tilt up. Each undoes itself.
const ORIENTATIONS: &LaneChoices = &LaneChoices::new([
    Symmetry::Identity.sources(),
    Symmetry::FlipUpDown.sources(),
    Symmetry::Transpose.sources(),
    Symmetry::AntiTranspose.sources(),
]);

#[cfg_attr(optimised, inline(always))]
fn orient<V: Vector>(boards: [V; 4], orientations: [V; 4]) -> [V; 4] {
    each!(i in [0, 1, 2, 3] => boards[i].shuffle(orientations[i]))
}
