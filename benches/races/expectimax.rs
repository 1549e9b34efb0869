//! `examples/expectimax.rs`, which searches by layers, against the usual depth-first search.

#[allow(dead_code, reason = "its `main`")]
#[path = "../../examples/expectimax.rs"]
mod example;

use super::{ALIKE, Inputs, OURS, USUAL};
use example::{Batches, Cache, Entry, Mover, Ratings, Search, rate, with_new_tile};
use harness::baseline::{self, Baseline};
use harness::race::{Race, for_each};
use std::cell::{Cell, RefCell};
use std::sync::LazyLock;
use tilt2048::{Board, Direction, view};

static RATINGS: LazyLock<Box<Ratings>> = LazyLock::new(example::ratings);

/// It has the example's ratings, and its cache, which here holds values.
struct DepthFirst<F> {
    tilt_all: F,
    ratings: &'static Ratings,
    cache: Cache,
    /// Each search has one stamp for each depth.
    first_stamp: u32,
}

impl<F: Fn(Board) -> [Board; 4]> DepthFirst<F> {
    fn new(tilt_all: F) -> Self {
        DepthFirst { tilt_all, ratings: &RATINGS, cache: Cache::default(), first_stamp: 0 }
    }

    fn move_values(&mut self, position: Board, depth: u32) -> [f32; 4] {
        self.first_stamp += 8;
        let tilts = (self.tilt_all)(position);
        tilts.map(|after| if after == position { 0.0 } else { self.value(after, depth) })
    }

    fn value(&mut self, after: Board, depth: u32) -> f32 {
        let (stamp, known) = (self.first_stamp + depth, *self.cache.entry(after));
        if (known.board, known.stamp) == (after, stamp) {
            return f32::from_bits(known.number);
        }
        let (mut sum, mut cells) = (0.0, 0.0);
        for [two, four] in with_new_tile(after) {
            sum += 0.9 * self.best_value(two, depth);
            sum += 0.1 * self.best_value(four, depth);
            cells += 1.0;
        }
        *self.cache.entry(after) = Entry { board: after, stamp, number: f32::to_bits(sum / cells) };
        sum / cells
    }

    #[inline(always)]
    fn best_value(&mut self, position: Board, depth: u32) -> f32 {
        let mut best = 0.0;
        for after in (self.tilt_all)(position) {
            if after != position {
                let value = match depth {
                    1 => rate(self.ratings, after, after.transposed()),
                    _ => self.value(after, depth - 1),
                };
                best = if value > best { value } else { best };
            }
        }
        best
    }
}

impl Mover for &Baseline {
    fn tilt_all(&self, boards: &[Board], out: &mut [[Board; 4]]) {
        let all = |&bits| Baseline::tilt_all(self, bits).map(Board::from_bits);
        for_each(view::bits(boards), out, all);
    }

    fn transpose(&self, boards: &[Board], out: &mut [Board]) {
        baseline::map_array(view::bits(boards), out, |bits| {
            Board::from_bits(baseline::transpose(bits))
        });
    }
}

/// The four single moves of the classic tables.
#[inline(always)]
fn four_moves(mover: &Baseline, board: Board) -> [Board; 4] {
    let tilt = |dir| Board::from_bits(mover.tilt(board.to_bits(), dir));
    [tilt(Direction::Up), tilt(Direction::Down), tilt(Direction::Left), tilt(Direction::Right)]
}

fn enter<'a>(
    race: &mut Race<'a>,
    name: &str,
    starts: &'a [Board],
    search: impl FnMut(Board) -> [f32; 4] + 'a,
) {
    let search = RefCell::new(search);
    race.enter(name, move |out| {
        for_each(starts, out, |&start| search.borrow_mut()(start).map(f32::to_bits))
    });
}

/// The searches of some game positions, per position that the usual search expands.
fn usual_race(inputs: &Inputs, depth: u32) -> (Race<'_>, &[Board]) {
    let mover = &*inputs.baseline;
    let starts = view::boards(&inputs.played[..if depth < 4 { 64 } else { 16 }]);
    let expanded = Cell::new(0);
    let mut counting = DepthFirst::new(|board| {
        expanded.set(expanded.get() + 1);
        four_moves(mover, board)
    });
    for &start in starts {
        counting.move_values(start, depth);
    }

    let mut race = Race::new("", expanded.get(), 16 * starts.len());
    let mut usual = DepthFirst::new(move |board| four_moves(mover, board));
    enter(&mut race, USUAL, starts, move |start| usual.move_values(start, depth));
    (race, starts)
}

pub fn by_layers(inputs: &Inputs, depth: u32) -> Race<'_> {
    let (mut race, starts) = usual_race(inputs, depth);
    race.title = format!("expectimax by layers, depth {depth}");
    let mut alike = Search::new(&*inputs.baseline, &RATINGS);
    enter(&mut race, ALIKE, starts, move |start| alike.move_values(start, depth));
    let mut ours = Search::new(Batches, &RATINGS);
    enter(&mut race, OURS, starts, move |start| ours.move_values(start, depth));
    race
}

/// The usual search, with only its moves replaced.
pub fn depth_first(inputs: &Inputs) -> Race<'_> {
    const DEPTH: u32 = 3;
    let (mut race, starts) = usual_race(inputs, DEPTH);
    race.title = "expectimax, depth first".into();
    let mover = &*inputs.baseline;
    let mut alike =
        DepthFirst::new(move |b: Board| mover.tilt_all(b.to_bits()).map(Board::from_bits));
    enter(&mut race, ALIKE, starts, move |start| alike.move_values(start, DEPTH));
    let mut ours = DepthFirst::new(Board::tilt_all_capped);
    enter(&mut race, OURS, starts, move |start| ours.move_values(start, DEPTH));
    race
}
