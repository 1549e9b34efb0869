//! Each board in a direction of its own, with or without the tiles that its tilt makes.

use crate::batch::driver::Operation;
use crate::batch::entry::{compiled_here, dispatch_by_rule};
use crate::batch::kernel::{Exponents, Layout, compute_now, each, rearrange::transpose_words};
use crate::batch::slices::{Place, Sink, Source, in_place, separate};
use crate::batch::{Backend, BatchBoard, BatchError, Slot, error::check_length};
use crate::simd::{Simd, Vector};
use crate::vector_rule::{Tilted, merge};
use crate::{Direction, Symmetry};
#[cfg(avx512)]
use crate::{
    batch::kernel::{Symmetries, join_rows, split_rows},
    simd::avx512::Avx512,
};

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
        enter(self, boards, dirs, out)
    }

    /// [`batch::tilt_each_in_place`](crate::batch::tilt_each_in_place) on this back end.
    #[inline]
    pub fn tilt_each_in_place<B: BatchBoard>(
        self,
        boards: &mut [B],
        dirs: &[Direction],
    ) -> Result<(), BatchError> {
        let (boards, out) = in_place(boards);
        enter(self, boards, dirs, out)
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
        enter_with_merged(self, boards, dirs, out, Sink::new(merged))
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
        enter_with_merged(self, boards, dirs, out, Sink::new(merged))
    }
}

compiled_here! {
    fn enter<B>(on: Backend, boards: Source<B>, dirs: &[Direction], out: Sink<B>) {
        check_length("dirs", boards.len(), dirs.len())?;
        dispatch_by_rule!(on, TiltEach::<B, false, CAPPED> { dirs, merged: out }, boards, out)
    }
}

compiled_here! {
    fn enter_with_merged<B>(
        on: Backend,
        boards: Source<B>,
        dirs: &[Direction],
        out: Sink<B>,
        merged: Sink<B>,
    ) {
        check_length("dirs", boards.len(), dirs.len())?;
        check_length("merged", boards.len(), merged.len())?;
        dispatch_by_rule!(on, TiltEach::<B, true, CAPPED> { dirs, merged }, boards, out)
    }
}

/// `merged` is written only if `MERGED`.
#[derive(Clone, Copy)]
struct TiltEach<'a, B, const MERGED: bool, const CAPPED: bool> {
    dirs: &'a [Direction],
    merged: Sink<'a, B>,
}

impl<B: Layout, const MERGED: bool, const CAPPED: bool> Operation<B>
    for TiltEach<'_, B, MERGED, CAPPED>
{
    const STEP: usize = 4;
    const FEWEST: usize = if B::IS_PACKED { 6 } else { 4 };
    type Output = B;

    #[cfg_attr(optimised, inline(always))]
    fn step<S: Simd>(self, simd: S, boards: Source<B>, out: Sink<B>, at: Place) -> bool {
        #[cfg(avx512)]
        if let Some(simd) = B::by_nibbles(simd) {
            return self.step_by_nibbles(simd, boards, out, at);
        }
        let dirs = &self.dirs[at.index..][..Self::STEP * S::LANES];
        let orientations = each!(vector in [0, 1, 2, 3] => simd.lanes(|lane| {
            let dir = |lane| dirs[B::unpacked_position::<S>(vector, lane % S::LANES)] as usize;
            match S::LANES {
                1 => ORIENTATIONS[dir(lane)],
                _ => PAIRS[dir(lane & !1)][dir(lane | 1)][lane % 2],
            }
        }));
        let exponents = Exponents::<S, B, CAPPED>::new(simd);
        let boards = B::load_unpacked(simd, boards);
        let lines = merge(exponents, transpose_words(orient(boards, orientations)));
        let Tilted { tilted, merged } = lines.toward_first();
        let tilted = orient(transpose_words(tilted), orientations);
        compute_now(tilted);
        if exponents.overflowed(lines.overflow_bits) {
            return false;
        }
        B::store_unpacked::<S>(out, at, tilted);
        if MERGED {
            B::store_unpacked::<S>(self.merged, at, orient(transpose_words(merged), orientations));
        }
        true
    }

    #[inline(always)]
    fn fallback(self, board: B, out: Sink<B>, index: usize) -> Result<(), BatchError> {
        let dir = self.dirs[index];
        out.set(index, board.tilt_one::<CAPPED>(dir, index)?);
        if MERGED {
            // Where nothing overflows, the two rules agree.
            self.merged.set(index, board.merged_tiles_capped(dir));
        }
        Ok(())
    }
}

#[cfg(avx512)]
impl<B: Layout, const MERGED: bool, const CAPPED: bool> TiltEach<'_, B, MERGED, CAPPED> {
    #[cfg_attr(optimised, inline(always))]
    fn step_by_nibbles(self, simd: Avx512, boards: Source<B>, out: Sink<B>, at: Place) -> bool {
        let dirs = &self.dirs[at.index..][..Self::STEP * Avx512::LANES];
        // After these, each direction's tilt is a tilt left. Each undoes itself.
        use Symmetry::{AntiTranspose, FlipLeftRight, Identity, Transpose};
        let to_left = Symmetries::new(simd, [Transpose, AntiTranspose, Identity, FlipLeftRight]);
        let turns = each!(half in [0, 8] => {
            to_left.chosen(each!(i in [0, 1, 2, 3, 4, 5, 6, 7] => dirs[half + i] as u64))
        });
        let exponents = Exponents::<_, B, CAPPED>::new(simd);
        let boards = boards.load::<_, 2>(simd);
        let rows = split_rows(simd, each!(i in [0, 1] => turns[i].apply(boards[i])));
        let lines = merge(exponents, rows);
        if exponents.overflowed(lines.overflow_bits) {
            return false;
        }
        let Tilted { tilted, merged } = lines.toward_first();
        out.store(at, each!(i in [0, 1] => turns[i].apply(join_rows(tilted)[i])));
        if MERGED {
            self.merged.store(at, each!(i in [0, 1] => turns[i].apply(join_rows(merged)[i])));
        }
        true
    }
}

/// For each direction, the byte shuffle after which that tilt is a tilt up. Each undoes itself.
const ORIENTATIONS: &[[u8; 16]; 4] = &[
    Symmetry::Identity.sources(),
    Symmetry::FlipUpDown.sources(),
    Symmetry::Transpose.sources(),
    Symmetry::AntiTranspose.sources(),
];

/// Each pair of those, so that one load fills two lanes. With AVX2 that gains about 6%.
const PAIRS: &[[[[u8; 16]; 2]; 4]; 4] = &each!(first in [0, 1, 2, 3] => {
    each!(second in [0, 1, 2, 3] => [ORIENTATIONS[first], ORIENTATIONS[second]])
});

#[cfg_attr(optimised, inline(always))]
fn orient<V: Vector>(boards: [V; 4], orientations: [V; 4]) -> [V; 4] {
    each!(i in [0, 1, 2, 3] => boards[i].shuffle(orientations[i]))
}
