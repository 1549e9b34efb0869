//! The C functions beside the Rust calls that they wrap: `cargo bench -p tilt2048-c`.
//!
//! They are called through opaque pointers, so they cannot inline, as from a shared library.

#[path = "../../../benches/harness/mod.rs"]
mod harness;

use harness::race::{Output, Race, for_each};
use harness::{baseline, positions, results};
use std::hint::black_box;
use tilt2048::{Board, Direction::Left, DirectionSet, WideBoard, batch, view};
use tilt2048_c::ops::{canonical::*, legal_moves::*, tilt::*, tilt_all::*, tilt_each::*};

const LEN: usize = 1 << 16;

fn race<'a, O: Output>(
    title: &str,
    rust: impl Fn(&mut [O]) + 'a,
    c: impl Fn(*mut O) -> i32 + 'a,
) -> Race<'a> {
    let mut race = Race::new(title, LEN, LEN * size_of::<O>());
    race.enter("Rust", rust);
    race.enter("C", move |out: &mut [O]| assert_eq!(c(out.as_mut_ptr()), 0));
    race
}

/// Calls a C function through a pointer that the compiler cannot see into.
macro_rules! call {
    ($function:ident($($argument:expr),*)) => {{
        let function = black_box($function as unsafe extern "C" fn($(call!(@any $argument)),*) -> i32);
        // SAFETY: every array here has `LEN` elements.
        unsafe { function($($argument),*) }
    }};
    (@any $argument:expr) => { _ };
}

fn main() {
    let bits = &positions::played(&baseline::Baseline::new(), LEN)[..];
    let boards = view::boards(bits);
    let numbers: Vec<u8> = positions::directions(LEN).into_iter().map(|dir| dir as u8).collect();
    let dirs = view::directions(&numbers).unwrap();
    let wide: Vec<WideBoard> = boards.iter().map(|&board| board.into()).collect();
    let bytes = view::exponents(&wide);
    let (start, left) = (bits.as_ptr(), Left as u8);
    let (tilt, tilt_all) = black_box((
        tilt2048_tilt as unsafe extern "C" fn(_, _, _) -> _,
        tilt2048_tilt_all as unsafe extern "C" fn(_, _) -> _,
    ));

    let races = vec![
        race(
            "batch, left",
            |out| batch::tilt(boards, black_box(Left), out).unwrap(),
            |out| call!(tilt2048_batch_tilt(start, LEN, left, out.cast())),
        ),
        race(
            "batch, random direction",
            |out| batch::tilt_each(boards, dirs, out).unwrap(),
            |out| call!(tilt2048_batch_tilt_each(start, LEN, numbers.as_ptr(), out.cast())),
        ),
        race(
            "batch, all four",
            |out| batch::tilt_all(boards, out).unwrap(),
            |out| call!(tilt2048_batch_tilt_all(start, LEN, out.cast())),
        ),
        race(
            "batch, legal moves",
            |out: &mut [DirectionSet]| batch::legal_moves(boards, out).unwrap(),
            |out| call!(tilt2048_batch_legal_moves(start, LEN, out.cast())),
        ),
        race(
            "batch, canonical",
            |out| batch::canonical(boards, out).unwrap(),
            |out| call!(tilt2048_batch_canonical(start, LEN, out.cast())),
        ),
        race(
            "wide batch, left; Rust checks the bytes too",
            |out| batch::tilt(view::wide_boards(bytes).unwrap(), Left, out).unwrap(),
            |out| call!(tilt2048_wide_batch_tilt(bytes.as_ptr(), LEN, left, out.cast())),
        ),
        race(
            "wide batch, left; Rust has `WideBoard`s",
            |out| batch::tilt(&wide, Left, out).unwrap(),
            |out| call!(tilt2048_wide_batch_tilt(bytes.as_ptr(), LEN, left, out.cast())),
        ),
        race(
            "one board, left",
            |out| for_each(boards, out, |board| board.tilt(Left).unwrap()),
            |out: *mut Board| {
                // SAFETY: `out` has `LEN` elements.
                let call = |i: usize| unsafe { tilt(bits[i], left, out.add(i).cast()) };
                (0..LEN).fold(0, |status, i| status | call(i))
            },
        ),
        race(
            "one board, all four",
            |out| for_each(boards, out, |board| board.tilt_all().unwrap()),
            |out: *mut [Board; 4]| {
                // SAFETY: `out` has `LEN` elements.
                let call = |i: usize| unsafe { tilt_all(bits[i], out.add(i).cast()) };
                (0..LEN).fold(0, |status, i| status | call(i))
            },
        ),
    ];
    println!("Nanoseconds per board, on {}.\n", tilt2048::Backend::active());
    println!("{}", results::Results::measure(races));
}
