//! Only the tilts that change their board, packed together.

use crate::batch::entry::{compiled_here, run_under_rule};
use crate::batch::kernel::{Layout, four_tilts};
use crate::batch::slices::{Sink, Source, from_lane};
use crate::batch::{Backend, BatchBoard, BatchError, Slot, driver::Operation, error::check_room};
use crate::simd::Simd;
use core::cell::Cell;

impl Backend {
    /// [`batch::successors`](crate::batch::successors) on this back end.
    #[inline]
    pub fn successors<B: BatchBoard>(
        self,
        boards: &[B],
        out: &mut [impl Slot<B>],
    ) -> Result<usize, BatchError> {
        check_room(boards.len(), out.len())?;
        let count = Cell::new(0);
        run(self, Source::new(boards), Sink::new(out), &count)?;
        Ok(count.get())
    }
}

compiled_here! {
    fn run<B>(on: Backend, boards: Source<B>, out: Sink<B>, count: &Cell<usize>) {
        run_under_rule!(on, Successors::<B, CAPPED> { boards, out, count })
    }
}

#[derive(Clone, Copy)]
struct Successors<'a, B, const CAPPED: bool> {
    boards: Source<'a, B>,
    out: Sink<'a, B>,
    /// The successors written so far.
    count: &'a Cell<usize>,
}

impl<B: Layout, const CAPPED: bool> Successors<'_, B, CAPPED> {
    /// Writes every tilt, but moves on only past those that count, so that nothing branches.
    #[inline(always)]
    fn append(self, mut count: usize, all: [B; 4], board: B) -> usize {
        for tilted in all {
            self.out.set(count, tilted);
            count += usize::from(tilted != board);
        }
        count
    }
}

impl<B: Layout, const CAPPED: bool> Operation for Successors<'_, B, CAPPED> {
    const STEP: usize = 4;
    const FEWEST: usize = four_tilts::fewest::<B>();
    // A board that is handled twice would be appended twice.
    const OVERLAPS: bool = false;
    type Board = B;
    type Output = B;

    #[inline(always)]
    fn slices(&self) -> (Source<'_, B>, Sink<'_, B>) {
        (self.boards, self.out.first(self.boards.len()))
    }

    #[cfg_attr(optimised, inline(always))]
    fn step<S: Simd>(self, simd: S, index: usize) -> bool {
        let Some([all, _]) = four_tilts::of_step::<S, B, CAPPED>(simd, self.boards, index) else {
            return false;
        };
        let mut count = self.count.get();
        for part in 0..B::PARTS {
            let [a, b, c, d] = B::by_board(simd, all, part);
            for lane in 0..S::LANES {
                let first = index + (part * S::LANES + lane) * B::PER_LANE;
                if const { B::IS_PACKED } {
                    for (i, four) in [[a, b], [c, d]].into_iter().enumerate() {
                        let (four, board) = (from_lane(four, lane), self.boards.get(first + i));
                        count = match self.out.append_unequal(simd, count, four, board) {
                            Some(count) => count,
                            None => self.append(count, four, board),
                        };
                    }
                } else {
                    count =
                        self.append(count, from_lane([a, b, c, d], lane), self.boards.get(first));
                }
            }
        }
        self.count.set(count);
        true
    }

    #[inline(always)]
    fn fallback(self, index: usize) -> Result<(), BatchError> {
        let board = self.boards.get(index);
        four_tilts::check::<B, CAPPED>(board, index)?;
        self.count.set(self.append(self.count.get(), board.tilt_all_capped(), board));
        Ok(())
    }
}
