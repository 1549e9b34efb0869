//! Every batch call, with the stack at each of its 256 positions in a page.
//!
//! A vector that is spilled across two pages can double a call's time. Where the stack lies is
//! chance, and stays so for the life of a thread, so an ordinary race seldom shows it.

use super::batch_calls::{BOARDS, Slices, Study, study_each};
use crate::races::Inputs;
use harness::race::{Output, Race};
use std::collections::HashSet;
use std::{hint::black_box, mem::MaybeUninit, ops::Range, ptr, time::Duration};
use tilt2048::{Backend, batch::BatchError};

const POSITIONS: usize = 256;
const LAPS: usize = 60;
/// A busy moment on the host makes positions look slow. More laps cure that, but not a real fault.
const ROUNDS_WHILE_SLOW: usize = 30;
const SLOW: f64 = 1.15;

pub fn print(inputs: &Inputs) {
    assert_eq!(positions_reached(), POSITIONS, "the padding does not sweep a whole page");
    let slices = Slices::of(inputs, BOARDS);
    for on in Backend::available().filter(|&on| on != Backend::TABLES) {
        for (on, rule) in [(on, "checked"), (on.capped(), "capped")] {
            println!("\n| {on}, {rule} | median | worst over median | positions over {SLOW} |");
            println!("|---|---|---|---|");
            study_each(&Sweep(on), slices);
        }
    }
}

struct Sweep(Backend);

impl Study for Sweep {
    fn row<O: Output>(
        &self,
        name: &str,
        originals: Option<&[O]>,
        _: impl Fn(Range<usize>, &mut [O]),
        batch: impl Fn(Backend, Range<usize>, &mut [O]) -> Result<(), BatchError>,
    ) {
        let mut race = Race::new(name, BOARDS, BOARDS * size_of::<O>());
        race.enter(name, |out| {
            originals.inspect(|originals| out.copy_from_slice(originals));
            batch(self.0, 0..BOARDS, out).unwrap()
        });
        let mut times = [f64::MAX; POSITIONS];
        for _ in 0..ROUNDS_WHILE_SLOW {
            for _ in 0..LAPS {
                for (position, best) in times.iter_mut().enumerate() {
                    at_position(position, &mut || *best = best.min(race.lap(Duration::ZERO)[0]));
                }
            }
            if Spread::of(times).slow == 0 {
                break;
            }
        }
        let Spread { median, worst, slow } = Spread::of(times);
        println!("| {name} | {median:.2} | {:.2} | {slow} |", worst / median);
    }
}

struct Spread {
    median: f64,
    worst: f64,
    slow: usize,
}

impl Spread {
    fn of(mut times: [f64; POSITIONS]) -> Spread {
        times.sort_by(f64::total_cmp);
        let (median, worst) = (times[POSITIONS / 2], times[POSITIONS - 1]);
        let slow = times.iter().filter(|&&time| time > SLOW * median).count();
        Spread { median, worst, slow }
    }
}

/// Runs `work` with the stack 16 bytes lower for each step of `position`.
fn at_position(position: usize, work: &mut dyn FnMut()) {
    #[inline(never)]
    fn below<const BYTES: usize>(work: &mut dyn FnMut()) {
        let padding = MaybeUninit::<[u8; BYTES]>::uninit();
        black_box(&padding);
        work();
    }
    macro_rules! paddings {
        ($step:literal * [$($count:literal)*]) => { [$(below::<{ $step * $count }>),*] };
    }
    let fine = paddings!(16 * [1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16]);
    let coarse = paddings!(256 * [1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16]);
    coarse[position / 16](&mut || fine[position % 16](work));
}

fn positions_reached() -> usize {
    let mut offsets = HashSet::new();
    for position in 0..POSITIONS {
        at_position(position, &mut || {
            let local = position;
            offsets.insert(ptr::from_ref(black_box(&local)).addr() % 4096);
        });
    }
    offsets.len()
}
