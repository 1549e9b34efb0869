//! Every board in one direction.

use crate::Direction;
use crate::batch::driver::Operation;
use crate::batch::entry::{compiled_here, dispatch_by_rule};
use crate::batch::kernel::{Block, Exponents, Layout, compute_now, each};
use crate::batch::slices::{Place, Sink, Source, in_place, separate};
use crate::batch::{Backend, BatchBoard, BatchError, Slot};
use crate::simd::{Elementwise, Simd};
use crate::vector_rule::{merge, reverse_if};
#[cfg(neon_vectors)]
use crate::{
    batch::kernel::rearrange::{join, split},
    simd::neon::Neon,
};

impl Backend {
    /// [`batch::tilt`](crate::batch::tilt) on this back end.
    #[inline]
    pub fn tilt<B: BatchBoard>(
        self,
        boards: &[B],
        dir: Direction,
        out: &mut [impl Slot<B>],
    ) -> Result<(), BatchError> {
        let (boards, out) = separate(boards, out)?;
        enter(self, boards, dir, out)
    }

    /// [`batch::tilt_in_place`](crate::batch::tilt_in_place) on this back end.
    #[inline]
    pub fn tilt_in_place<B: BatchBoard>(
        self,
        boards: &mut [B],
        dir: Direction,
    ) -> Result<(), BatchError> {
        let (boards, out) = in_place(boards);
        enter(self, boards, dir, out)
    }
}

compiled_here! {
    fn enter<B>(on: Backend, boards: Source<B>, dir: Direction, out: Sink<B>) {
        match dir {
            Direction::Up => dispatch_by_rule!(on, Tilt::<0, CAPPED>, boards, out),
            Direction::Down => dispatch_by_rule!(on, Tilt::<1, CAPPED>, boards, out),
            Direction::Left => dispatch_by_rule!(on, Tilt::<2, CAPPED>, boards, out),
            Direction::Right => dispatch_by_rule!(on, Tilt::<3, CAPPED>, boards, out),
        }
    }
}

/// The direction is a constant, so that each one gets a loop without the others' work.
#[derive(Clone, Copy)]
struct Tilt<const DIR: usize, const CAPPED: bool>;

/// A packed row is one look-up, with no transpose.
const fn has_fast_tables<B: Layout>(dir: usize) -> bool {
    B::IS_PACKED && !Direction::ALL[dir].is_vertical()
}

impl<B: Layout, const DIR: usize, const CAPPED: bool> Operation<B> for Tilt<DIR, CAPPED> {
    const STEP: usize = 8;
    const FEWEST: usize = if has_fast_tables::<B>(DIR) { 16 } else { 8 };
    const LEFT_OVER: usize = if B::IS_PACKED { 2 } else { 0 };
    type Output = B;

    #[inline(always)]
    fn step_len<S: Simd>() -> Option<usize> {
        (S::SELECTS_AT_ONCE || !has_fast_tables::<B>(DIR))
            .then_some(<Self as Operation<B>>::STEP * S::LANES)
    }

    #[cfg_attr(optimised, inline(always))]
    fn step<S: Simd>(self, simd: S, boards: Source<B>, out: Sink<B>, at: Place) -> bool {
        #[cfg(neon_vectors)]
        if let Some(simd) = simd.neon().filter(|_| has_fast_tables::<B>(DIR)) {
            return Self::step_by_rows(simd, boards, out, at);
        }
        let vertical = Direction::ALL[DIR].is_vertical();
        let Some(tilted) = Self::tilt_lines::<S, B>(simd, B::load_lines(simd, boards, vertical))
        else {
            return false;
        };
        B::store_lines(simd, out, at, vertical, tilted);
        true
    }

    #[inline(always)]
    fn fallback(self, board: B, out: Sink<B>, index: usize) -> Result<(), BatchError> {
        out.set(index, board.tilt_one::<CAPPED>(Direction::ALL[DIR], index)?);
        Ok(())
    }
}

impl<const DIR: usize, const CAPPED: bool> Tilt<DIR, CAPPED> {
    /// `None` if a tilt overflows.
    #[cfg_attr(optimised, inline(always))]
    fn tilt_lines<S: Simd, B: Layout>(simd: S, lines: [Block<S>; 2]) -> Option<[Block<S>; 2]> {
        let (reversed, exponents) =
            (Direction::ALL[DIR].is_reversed(), Exponents::<S, B, CAPPED>::new(simd));
        let [(first, first_bits), (second, second_bits)] = each!(block in [lines[0], lines[1]] => {
            let lines = merge(exponents, reverse_if(reversed, block));
            let tilted = reverse_if(reversed, lines.toward_first().tilted);
            compute_now(tilted);
            (tilted, lines.overflow_bits)
        });
        if exponents.overflowed(first_bits.or(second_bits)) { None } else { Some([first, second]) }
    }

    /// NEON separates the two bytes of each packed row as it loads them, and joins them as it
    /// stores. That saves 8% of the instructions.
    #[cfg(neon_vectors)]
    #[cfg_attr(optimised, inline(always))]
    fn step_by_rows<B: Layout>(simd: Neon, boards: Source<B>, out: Sink<B>, at: Place) -> bool {
        let lines = each!(first in [0, 4] => {
            let [left, right] = boards.load_unzipped(first);
            let ([a, b], [c, d]) = (split(simd, left), split(simd, right));
            [a, b, c, d]
        });
        let Some(tilted) = Self::tilt_lines::<Neon, B>(simd, lines) else { return false };
        let out = out.part(at.index, 8);
        for (first, [a, b, c, d]) in [0, 4].into_iter().zip(tilted) {
            out.store_zipped(first, [join(a, b), join(c, d)]);
        }
        true
    }
}
