//! Every board in one direction.

use crate::Direction;
use crate::batch::entry::{compiled_here, run_under_rule};
use crate::batch::kernel::{Exponents, Layout, each, settle};
use crate::batch::slices::{Sink, Source, in_place, separate};
use crate::batch::{Backend, BatchBoard, BatchError, Slot, driver::Operation};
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
        run(self, boards, dir, out)
    }

    /// [`batch::tilt_in_place`](crate::batch::tilt_in_place) on this back end.
    #[inline]
    pub fn tilt_in_place<B: BatchBoard>(
        self,
        boards: &mut [B],
        dir: Direction,
    ) -> Result<(), BatchError> {
        let (boards, out) = in_place(boards);
        run(self, boards, dir, out)
    }
}

compiled_here! {
    fn run<B>(on: Backend, boards: Source<B>, dir: Direction, out: Sink<B>) {
        match dir {
            Direction::Up => run_under_rule!(on, Tilt::<B, 0, CAPPED> { boards, out }),
            Direction::Down => run_under_rule!(on, Tilt::<B, 1, CAPPED> { boards, out }),
            Direction::Left => run_under_rule!(on, Tilt::<B, 2, CAPPED> { boards, out }),
            Direction::Right => run_under_rule!(on, Tilt::<B, 3, CAPPED> { boards, out }),
        }
    }
}

/// The direction is a constant, so that each one gets a loop without the others' work.
#[derive(Clone, Copy)]
struct Tilt<'a, B, const DIR: usize, const CAPPED: bool> {
    boards: Source<'a, B>,
    out: Sink<'a, B>,
}

impl<B: Layout, const DIR: usize, const CAPPED: bool> Operation for Tilt<'_, B, DIR, CAPPED> {
    const STEP: usize = 8;
    type Board = B;
    type Output = B;

    #[inline(always)]
    fn slices(&self) -> (Source<'_, B>, Sink<'_, B>) {
        (self.boards, self.out)
    }

    #[cfg_attr(optimised, inline(always))]
    fn step<S: Simd>(self, simd: S, index: usize) -> bool {
        let (dir, exponents) = (Direction::ALL[DIR], Exponents::<S, B, CAPPED>::new(simd));
        let lines = B::load_lines(simd, self.boards, index, dir.is_vertical());
        let [(first, first_bits), (second, second_bits)] = each!(block in [lines[0], lines[1]] => {
            let merged = merge(exponents, reverse_if(dir.is_reversed(), block));
            let tilted = reverse_if(dir.is_reversed(), merged.toward_first().tilted);
            settle(tilted);
            (tilted, merged.overflow_bits)
        });
        if exponents.overflowed(first_bits.or(second_bits)) {
            return false;
        }
        B::store_lines(simd, self.out, index, dir.is_vertical(), [first, second]);
        true
    }

    #[inline(always)]
    fn fallback(self, index: usize) -> Result<(), BatchError> {
        let board = self.boards.get(index);
        self.out.set(index, tilt_one::<B, CAPPED>(board, Direction::ALL[DIR], index)?);
        Ok(())
    }
}

/// The tilt of the board at `index`.
#[inline(always)]
pub(super) fn tilt_one<B: Layout, const CAPPED: bool>(
    board: B,
    dir: Direction,
    index: usize,
) -> Result<B, BatchError> {
    let tilted = if CAPPED { Ok(board.tilt_capped(dir)) } else { board.tilt(dir) };
    tilted.or(Err(BatchError::Overflow { index }))
}
