//! Only the tilts that change their board, packed together.

use crate::batch::driver::Operation;
use crate::batch::entry::{compiled_here, dispatch_by_rule};
use crate::batch::kernel::{Block, Layout, each, four_tilts};
use crate::batch::slices::{Place, Sink, Source, from_lane};
use crate::batch::{Backend, BatchBoard, BatchError, Slot};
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
        if out.len() / 4 < boards.len() {
            return Err(BatchError::TooShort { needed: 4 * boards.len(), found: out.len() });
        }
        let count = Cell::new(0);
        enter(self, Source::new(boards), Sink::new(out), &count)?;
        Ok(count.get())
    }
}

compiled_here! {
    fn enter<B>(on: Backend, boards: Source<B>, room: Sink<B>, count: &Cell<usize>) {
        let out = room.part(0, boards.len());
        dispatch_by_rule!(on, Successors::<B, CAPPED> { room, count }, boards, out)
    }
}

#[derive(Clone, Copy)]
struct Successors<'a, B, const CAPPED: bool> {
    /// The whole output, since a board's results have no fixed place in it.
    room: Sink<'a, B>,
    /// The successors written so far.
    count: &'a Cell<usize>,
}

impl<B: Layout, const CAPPED: bool> Operation<B> for Successors<'_, B, CAPPED> {
    const STEP: usize = 4;
    const FEWEST: usize = 8;
    const LEFT_OVER: usize = 3;
    type Output = B;

    #[inline(always)]
    fn step_len<S: Simd>() -> Option<usize> {
        four_tilts::step_len::<S, B>()
    }

    #[cfg_attr(optimised, inline(always))]
    fn step<S: Simd>(self, simd: S, boards: Source<B>, _: Sink<B>, at: Place) -> bool {
        let Some([all, _]) = four_tilts::of_step::<S, B, CAPPED>(simd, boards) else {
            return false;
        };
        // The last step may repeat some boards. Go back, so that their successors land where they
        // did before.
        let mut count = self.count.get();
        for index in 0..at.repeated {
            count -= boards.get(index).legal_moves_capped().len();
        }
        // Not loops, which the compiler would leave rolled, with the vectors in memory.
        if const { B::IS_PACKED } {
            each!(part in [0, 1] => {
                count = append_packed::<S, B>(simd, self.room, count, Part::new(simd, boards, all, part));
            });
        } else {
            let parts = each!(part in [0, 1, 2, 3] => Part::new(simd, boards, all, part));
            count = append_wide::<S, B>(simd, self.room, count, parts);
        }
        self.count.set(count);
        true
    }

    #[inline(always)]
    fn fallback(self, board: B, _: Sink<B>, index: usize) -> Result<(), BatchError> {
        four_tilts::of_one::<B, CAPPED>(
            board,
            index,
            #[inline(always)]
            |all| {
                // To avoid a branch, every tilt is written, but the count moves on only if it
                // changed the board.
                let (count, mut kept) = (self.count.get(), 0);
                let room = self.room.part(count, 4);
                for tilted in all {
                    room.set(kept, tilted);
                    kept += usize::from(tilted != board);
                }
                self.count.set(count + kept);
            },
        )
    }
}

/// One vector of boards, and a vector for each of their four tilts.
#[derive(Clone, Copy)]
struct Part<S: Simd> {
    boards: S::Vector,
    tilts: Block<S>,
}

impl<S: Simd> Part<S> {
    #[cfg_attr(optimised, inline(always))]
    fn new<B: Layout>(simd: S, boards: Source<B>, all: [Block<S>; 4], part: usize) -> Self {
        let per_part = B::PER_LANE * S::LANES;
        let [boards] = boards.part(part * per_part, per_part).load(simd);
        Part { boards, tilts: B::to_boards(simd, all, part) }
    }

    /// Four places for each board, with its successors first, and their number in each `u64`. The
    /// next board's places overwrite those that hold no successor.
    #[cfg_attr(optimised, inline(always))]
    fn compacted<B: Layout>(self, simd: S) -> (Block<S>, S::Vector) {
        // From the last: wherever a tilt changed nothing, those behind it move up by one.
        let (mut tilts, mut dropped) = (self.tilts, simd.splat(0));
        for dir in (0..4).rev() {
            let mut same = tilts[dir].eq_64(self.boards);
            if const { !B::IS_PACKED } {
                let [low, high] = same.zip_64(same);
                same = low.and(high);
            }
            for place in dir..3 {
                tilts[place] = same.select(tilts[place + 1], tilts[place]);
            }
            dropped = dropped.increment_where(same);
        }
        let low_bytes = simd.repeat([7, 0, 0, 0, 0, 0, 0, 0, 7, 0, 0, 0, 0, 0, 0, 0]);
        (B::by_board::<S>(tilts), simd.splat(4).sub(dropped).and(low_bytes))
    }
}

/// Appends the tilts that differ from their boards, and returns the new count.
#[cfg_attr(optimised, inline(always))]
fn append_packed<S: Simd, B: Layout>(
    simd: S,
    out: Sink<B>,
    mut count: usize,
    part: Part<S>,
) -> usize {
    #[cfg(avx512)]
    if let Some(avx512) = B::by_nibbles(simd) {
        let tilts = Vector::by_lane(B::by_board::<S>(part.tilts));
        each!(pair in [0, 1, 2, 3] => {
            let parents = avx512.words(each!(i in [0, 0, 0, 0, 1, 1, 1, 1] => 2 * pair + i));
            let parents = avx512.register(part.boards).look_up_64(parents);
            let (kept, len) = avx512.register(tilts[pair as usize]).unequal_64(parents);
            out.store(Place { index: count, repeated: 0, streams: false }, [kept]);
            count += len;
        });
        return count;
    }
    let ([a, b, c, d], kept) = part.compacted::<B>(simd);
    for lane in 0..S::LANES {
        let [first, second]: [u64; 2] = from_lane([kept], lane);
        out.set_many::<4>(count, from_lane([a, b], lane));
        count += first as usize;
        out.set_many::<4>(count, from_lane([c, d], lane));
        count += second as usize;
    }
    count
}

/// The same, but it finds every place before it stores. These vectors do not fit the registers, and
/// loading one may wait for any store whose address is unknown. That gains 20% with AVX2.
#[cfg_attr(optimised, inline(always))]
fn append_wide<S: Simd, B: Layout>(
    simd: S,
    out: Sink<B>,
    mut count: usize,
    parts: [Part<S>; 4],
) -> usize {
    let compacted = each!(part in [0, 1, 2, 3] => parts[part].compacted::<B>(simd));
    let places = each!(part in [0, 1, 2, 3] => {
        let mut places = [0; 4];
        for (lane, place) in places[..S::LANES].iter_mut().enumerate() {
            let [kept, _]: [u64; 2] = from_lane([compacted[part].1], lane);
            *place = count;
            count += kept as usize;
        }
        places
    });
    each!(part in [0, 1, 2, 3] => for (lane, &place) in places[part][..S::LANES].iter().enumerate() {
        out.set_many::<4>(place, from_lane(compacted[part].0, lane));
    });
    count
}
