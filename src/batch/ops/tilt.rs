//! Every board in one direction.

use crate::Direction;
use crate::batch::driver::{Operation, Place};
use crate::batch::entry::{compiled_here, dispatch_by_rule};
use crate::batch::kernel::{Exponents, Layout, compute_now, each};
use crate::batch::slices::{Sink, Source, in_place, separate};
use crate::batch::{Backend, BatchBoard, BatchError, Slot};
use crate::simd::{Elementwise, Simd};
use crate::vector_rule::{merge, reverse_if};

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
        let (dir, exponents) = (Direction::ALL[DIR], Exponents::<S, B, CAPPED>::new(simd));
        let lines = B::load_lines(simd, boards, dir.is_vertical());
        let [(first, first_bits), (second, second_bits)] = each!(block in [lines[0], lines[1]] => {
            let lines = merge(exponents, reverse_if(dir.is_reversed(), block));
            let tilted = reverse_if(dir.is_reversed(), lines.toward_first().tilted);
            compute_now(tilted);
            (tilted, lines.overflow_bits)
        });
        if exponents.overflowed(first_bits.or(second_bits)) {
            return false;
        }
        B::store_lines(simd, out, at, dir.is_vertical(), [first, second]);
        true
    }

    #[inline(always)]
    fn fallback(self, board: B, out: Sink<B>, index: usize) -> Result<(), BatchError> {
        out.set(index, board.tilt_one::<CAPPED>(Direction::ALL[DIR], index)?);
        Ok(())
    }
}
