//! Only the tilts that change their board, packed together.

use crate::batch::entry::{compiled_here, run_under_rule};
use crate::batch::kernel::{Block, Layout, each, four_tilts};
use crate::batch::slices::{Sink, Source, from_lane};
use crate::batch::{Backend, BatchBoard, BatchError, Slot, driver::Operation, error::check_room};
use crate::simd::{Elementwise, Simd, Vector};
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

impl<B: Layout, const CAPPED: bool> Operation for Successors<'_, B, CAPPED> {
    const STEP: usize = 4;
    const FEWEST: usize = four_tilts::fewest::<B>();
    // A board that is handled twice would be appended twice.
    const OVERLAPS: bool = false;
    type Board = B;
    type Output = B;

    #[inline(always)]
    fn slices(&self) -> (Source<'_, B>, Sink<'_, B>) {
        (self.boards, self.out.part(0, self.boards.len()))
    }

    #[cfg_attr(optimised, inline(always))]
    fn step<S: Simd>(self, simd: S, index: usize) -> bool {
        let Some([all, _]) = four_tilts::of_step::<S, B, CAPPED>(simd, self.boards, index) else {
            return false;
        };
        let mut count = self.count.get();
        // Not a loop, which the compiler would leave rolled, with the vectors in memory.
        each!(part in [0, 1, 2, 3] => if part < B::PARTS {
            let [boards] = self.boards.load(simd, index + part * B::PER_LANE * S::LANES);
            count = append::<S, B>(simd, self.out, count, boards, B::to_boards(simd, all, part));
        });
        self.count.set(count);
        true
    }

    #[inline(always)]
    fn fallback(self, index: usize) -> Result<(), BatchError> {
        let board = self.boards.get(index);
        four_tilts::check::<B, CAPPED>(board, index)?;
        // Every tilt is written, but the count passes only some, so that nothing branches.
        let mut count = self.count.get();
        for tilted in board.tilt_all_capped() {
            self.out.set(count, tilted);
            count += usize::from(tilted != board);
        }
        self.count.set(count);
        Ok(())
    }
}

/// Appends those of the four `tilts` that differ from `boards`, and returns the new count.
#[cfg_attr(optimised, inline(always))]
fn append<S: Simd, B: Layout>(
    simd: S,
    out: Sink<B>,
    mut count: usize,
    boards: S::Vector,
    mut tilts: Block<S>,
) -> usize {
    // From the last: wherever a tilt changed nothing, those behind it move up by one.
    let mut dropped = simd.splat(0);
    for dir in (0..4).rev() {
        let mut same = tilts[dir].eq_64(boards);
        if const { !B::IS_PACKED } {
            let [low, high] = same.zip_64(same);
            same = low.and(high);
        }
        for place in dir..3 {
            tilts[place] = same.select(tilts[place + 1], tilts[place]);
        }
        dropped = dropped.increment_where(same);
    }

    // Each board writes four, and the next one overwrites those that do not count.
    let [a, b, c, d] = B::by_board::<S>(tilts);
    let kept = simd
        .splat(4)
        .sub(dropped)
        .and(simd.repeat([7, 0, 0, 0, 0, 0, 0, 0, 7, 0, 0, 0, 0, 0, 0, 0]));
    for lane in 0..S::LANES {
        let kept: [u64; 2] = from_lane([kept], lane);
        if const { B::IS_PACKED } {
            out.set_many::<4>(count, from_lane([a, b], lane));
            count += kept[0] as usize;
            out.set_many::<4>(count, from_lane([c, d], lane));
        } else {
            out.set_many::<4>(count, from_lane([a, b, c, d], lane));
        }
        count += kept[1] as usize;
    }
    count
}
