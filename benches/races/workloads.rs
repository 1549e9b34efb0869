//! Races for other shapes of work: dependent calls, other sizes and two threads.

use super::Inputs;
use super::operations::{BASELINE, CAPPED};
use harness::BOARDS;
use harness::race::{Race, for_each};
use rayon::prelude::*;
use std::hint::black_box;
use tilt2048::{Board, Direction, batch, view};

pub const SIZES: [usize; 7] = [1, 16, 256, 1 << 12, 1 << 16, 1 << 20, 1 << 24];

/// Each call waits for the result of the one before it.
pub fn latency(inputs: &Inputs) -> Vec<Race<'_>> {
    /// A board tilted again and again soon stops changing, which would flatter the caches. So each
    /// result is mixed with the expected one to give the next game position, at one XOR a call.
    fn race<'a>(
        (title, inputs): (&str, &'a Inputs),
        baseline: impl Fn(u64, Direction) -> u64 + Copy + 'a,
        ours: impl Fn(Board, Direction) -> Board + Copy + 'a,
    ) -> Race<'a> {
        #[inline(always)]
        fn chain(
            first: u64,
            links: &[(u64, Direction)],
            call: impl Fn(u64, Direction) -> u64,
        ) -> u64 {
            links.iter().fold(first, |board, &(link, dir)| call(board, dir) ^ link)
        }
        let first = inputs.played[0];
        let steps = inputs.played.windows(2).zip(&inputs.dirs);
        let links: Vec<_> = steps.map(|(b, &dir)| (baseline(b[0], dir) ^ b[1], dir)).collect();
        let mut race = Race::new(title, links.len(), 8);
        let same_links = links.clone();
        race.enter(BASELINE, move |out| out[0] = chain(first, &links, baseline));
        race.enter(CAPPED, move |out| {
            out[0] = chain(first, &same_links, |b, dir| ours(Board::from_bits(b), dir).to_bits())
        });
        race
    }
    use Direction::{Left, Up};
    let baseline = &*inputs.baseline;
    let mix = |[a, b, c, d]: [u64; 4]| a ^ b ^ c ^ d;
    vec![
        race(("left", inputs), |b, _| baseline.tilt(b, Left), |b, _| b.tilt_capped(Left)),
        race(("up", inputs), |b, _| baseline.tilt(b, Up), |b, _| b.tilt_capped(Up)),
        race(("random direction", inputs), |b, dir| baseline.tilt(b, dir), Board::tilt_capped),
        race(
            ("all four", inputs),
            move |b, _| mix(baseline.tilt_all(b)),
            move |b, _| Board::from_bits(mix(b.tilt_all_capped().map(Board::to_bits))),
        ),
    ]
}

#[inline(always)]
fn in_calls<I, O>(input: &[I], size: usize, out: &mut [O], call: impl Fn(&[I], &mut [O])) {
    let size = black_box(size);
    input.chunks_exact(size).zip(out.chunks_exact_mut(size)).for_each(|(i, o)| call(i, o));
}

/// Tilts `boards` left, `size` of them in each call.
pub fn sized(boards: &[u64], size: usize) -> Race<'_> {
    let calls = (BOARDS / size).max(1);
    let bits = &boards[..calls * size];
    let boards = view::boards(bits);
    let mut race = Race::new(size.to_string(), bits.len(), 8 * bits.len());
    race.enter("loop of single calls", move |out| {
        in_calls(boards, size, out, |i, o| for_each(i, o, |b| b.tilt(Direction::Left).unwrap()))
    });
    race.enter("batch", move |out| {
        in_calls(boards, size, out, |i, o| batch::tilt(i, Direction::Left, o).unwrap())
    });
    race.enter_unchecked("memcpy", move |out| {
        in_calls(bits, size, out, |i, o| o.copy_from_slice(i))
    });
    race
}

/// Tilts `boards` left on one thread, and then in two halves on two.
pub fn threaded(boards: &[u64]) -> Race<'_> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
    let (boards, half) = (view::boards(boards), boards.len() / 2);
    let mut race = Race::new(boards.len().to_string(), boards.len(), size_of_val(boards));
    race.enter("one thread", move |out| batch::tilt(boards, Direction::Left, out).unwrap());
    race.enter("two threads", move |out: &mut [Board]| {
        let halves = boards.par_chunks(half).zip(out.par_chunks_mut(half));
        pool.install(|| halves.try_for_each(|(i, o)| batch::tilt(i, Direction::Left, o))).unwrap()
    });
    race
}
