//! Every batch call on short and ragged slices, where a batch is at its worst.

use super::batch_calls::{BOARDS, Slices, Study, study_each};
use crate::races::Inputs;
use harness::race::{Output, Race};
use std::{hint::black_box, ops::Range};
use tilt2048::{Backend, batch::BatchError};

const LONG: usize = 1024;

pub fn print(inputs: &Inputs) {
    let slices = Slices::of(inputs, BOARDS);
    for on in Backend::available().filter(|&on| on != Backend::TABLES) {
        println!(
            "\n| {on} | time of 31 over 32 | of 63 over 64 | worst speed against a loop, from 4 to 40 | {LONG} against `tables` |"
        );
        println!("|---|---|---|---|---|");
        study_each(&Lengths(on), slices);
    }
}

struct Lengths(Backend);

impl Study for Lengths {
    /// With `originals`, a pass first copies those to the output, and the time of that is left out.
    fn row<O: Output>(
        &self,
        name: &str,
        originals: Option<&[O]>,
        single: impl Fn(Range<usize>, &mut [O]),
        batch: impl Fn(Backend, Range<usize>, &mut [O]) -> Result<(), BatchError>,
    ) {
        #[inline(always)]
        fn in_calls<O>(len: usize, out: &mut [O], call: impl Fn(Range<usize>, &mut [O])) {
            let len = black_box(len);
            out.chunks_exact_mut(len)
                .enumerate()
                .for_each(|(at, out)| call(at * len..at * len + len, out));
        }
        let on = self.0;
        let race = |len: usize| {
            let (single, batch) = (&single, &batch);
            let copy = move |out: &mut [O]| {
                _ = originals.map(|all| {
                    out[..BOARDS / len * len].copy_from_slice(&all[..BOARDS / len * len])
                })
            };
            let mut race =
                Race::new(format!("{name}, {len}"), BOARDS / len, BOARDS * size_of::<O>());
            race.enter("loop", move |out| in_calls(len, out, single));
            for on in [on, Backend::TABLES].into_iter().take(1 + usize::from(len == LONG)) {
                race.enter(on.name(), move |out| {
                    copy(out);
                    in_calls(len, out, |part, out| batch(black_box(on), part, out).unwrap())
                });
            }
            race.enter_unchecked("copy", copy);
            race
        };
        let lens: Vec<usize> = (4..=40).chain([63, 64, LONG]).collect();
        let mut races: Vec<Race> = lens.iter().map(|&len| race(len)).collect();
        let mut best = vec![[f64::MAX; 4]; lens.len()];
        for _ in 0..12 {
            for (race, best) in races.iter_mut().zip(&mut best) {
                let times = race.lap(std::time::Duration::from_micros(150));
                best.iter_mut().zip(times).for_each(|(best, time)| *best = best.min(time));
            }
        }
        let times = |len| best[lens.iter().position(|&other| other == len).unwrap()];
        let time = |len| times(len)[1] - times(len)[2 + usize::from(len == LONG)];
        let against_loop = |len| (times(len)[0] / time(len), len);
        let (worst, at) = (4..=40).map(against_loop).min_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
        let tables = (times(LONG)[2] - times(LONG)[3]) / time(LONG);
        let (short, long) = (time(31) / time(32), time(63) / time(64));
        println!("| {name} | {short:.2} | {long:.2} | {worst:.2}x, at {at} | {tables:.2}x |");
    }
}
