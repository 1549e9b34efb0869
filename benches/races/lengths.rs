//! Every operation on short and ragged slices, where a batch is at its worst.

use super::Inputs;
use crate::harness::race::{Output, Race, for_each};
use std::{hint::black_box, ops::Range};
use tilt2048::batch::{BatchBoard, BatchError};
use tilt2048::{AnyBoard, Backend, Board, Direction, DirectionSet, Symmetry, view};

const BOARDS: usize = 4096;
const LONG: usize = 1024;

pub fn print(inputs: &Inputs) {
    for on in Backend::available().filter(|&on| on != Backend::TABLES) {
        println!(
            "\n| {on} | time of 31 over 32 | of 63 over 64 | worst speed against a loop, from 4 to 40 | {LONG} against `tables` |"
        );
        println!("|---|---|---|---|---|");
        operations("packed", on, inputs, &view::boards(&inputs.played)[..BOARDS]);
        operations("wide", on, inputs, &inputs.wide[..BOARDS]);
    }
}

fn operations<B: AnyBoard + BatchBoard + Output>(
    kind: &str,
    on: Backend,
    inputs: &Inputs,
    boards: &[B],
) {
    use Direction::{Left, Up};
    let (dirs, picks): (_, Vec<u16>) =
        (&inputs.dirs, inputs.uniform.iter().map(|&bits| bits as u16).collect());
    // `single` gives one board's result, and `batch` writes those of the boards in `part`.
    macro_rules! row {
        ($name:literal, $in_place:expr, |$board:pat_param, $at:pat_param| $single:expr, |$on:ident, $part:ident, $out:ident| $batch:expr) => {
            row(
                &format!("{kind} {}", $name),
                on,
                $in_place,
                |part: Range<usize>, out| {
                    for_each(boards[part.clone()].iter().zip(part), out, |(&$board, $at)| $single)
                },
                |$on, $part, $out| $batch,
            )
        };
    }
    row!("left", None, |b, _| b.tilt(Left).unwrap(), |on, part, out| on.tilt(
        &boards[part],
        Left,
        out
    ));
    row!("up", None, |b, _| b.tilt(Up).unwrap(), |on, part, out| on.tilt(&boards[part], Up, out));
    row!("left, in place", Some(boards), |b, _| b.tilt(Left).unwrap(), |on, _part, out| on
        .tilt_in_place(out, Left));
    row!("each", None, |b, at| b.tilt(dirs[at]).unwrap(), |on, part, out| on.tilt_each(
        &boards[part.clone()],
        &dirs[part],
        out
    ));
    row!("each, in place", Some(boards), |b, at| b.tilt(dirs[at]).unwrap(), |on, part, out| on
        .tilt_each_in_place(out, &dirs[part]));
    row!("all four", None, |b, _| b.tilt_all().unwrap(), |on, part, out| on
        .tilt_all(&boards[part], out));
    row!("legal moves", None, |b, _| b.legal_moves(), |on, part, out| on
        .legal_moves(&boards[part], out));
    row!("canonical", None, |b, _| b.canonical(), |on, part, out| on.canonical(&boards[part], out));
    row!("canonical, in place", Some(boards), |b, _| b.canonical(), |on, _part, out| on
        .canonical_in_place(out));
    row!(
        "canonical under a turn",
        None,
        |b, _| b.canonical_under(Symmetry::Clockwise),
        |on, part, out| on.canonical_under(&boards[part], Symmetry::Clockwise, out)
    );
    row!("transformed", None, |b, _| b.transformed(Symmetry::Clockwise), |on, part, out| on
        .transformed(&boards[part], Symmetry::Clockwise, out));
    row!("images", None, |b, _| b.images(), |on, part, out| on.images(&boards[part], out));
    row!(
        "pick empty",
        None,
        |b, at| pick(b.empty_cells(), picks[at]).map_or(16, |cell| cell.index() as u8),
        |on, part, out| on.pick_empty(&boards[part.clone()], &picks[part], out)
    );

    // The output after the successors is unspecified. Make it equal, so that answers can be
    // compared.
    row(
        &format!("{kind} successors"),
        on,
        None,
        |part, out: &mut [[B; 4]]| {
            let (out, mut count) = (out.as_flattened_mut(), 0);
            for &board in &boards[part] {
                for tilted in board.tilt_all().unwrap() {
                    out[count] = tilted;
                    count += usize::from(tilted != board);
                }
            }
            out[count..].iter_mut().take(8).for_each(|slot| *slot = B::EMPTY);
        },
        |on, part, out| {
            let count = on.successors(&boards[part], out.as_flattened_mut())?;
            out.as_flattened_mut()[count..].iter_mut().take(8).for_each(|slot| *slot = B::EMPTY);
            Ok(())
        },
    );
    if size_of::<B>() == size_of::<Board>() {
        let sets: Vec<DirectionSet> = boards.iter().map(|board| board.legal_moves()).collect();
        row!(
            "pick direction",
            None,
            |_, at| pick(sets[at].iter(), picks[at]).unwrap_or(Up),
            |on, part, out| on.pick_direction(&sets[part.clone()], &picks[part], out)
        );
    }
}

#[inline(always)]
fn pick<I: ExactSizeIterator>(mut items: I, pick: u16) -> Option<I::Item> {
    items.nth((usize::from(pick) * items.len()) >> 16)
}

/// With `originals`, a pass first copies those to the output, and the time of that is left out.
fn row<O: Output>(
    name: &str,
    on: Backend,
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
    let race = |len: usize| {
        let (single, batch) = (&single, &batch);
        let copy = move |out: &mut [O]| {
            _ = originals
                .map(|all| out[..BOARDS / len * len].copy_from_slice(&all[..BOARDS / len * len]))
        };
        let mut race = Race::new(format!("{name}, {len}"), BOARDS / len, BOARDS * size_of::<O>());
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
