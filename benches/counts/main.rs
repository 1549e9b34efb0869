//! The program whose instructions `run.py` counts: one pass of each call over the same positions.
//!
//! `counts prepare FILE` saves the inputs and the baseline's tables, which take too long to make
//! under a trace. `counts run FILE` prints each call's name, and runs it between two `mark`s.
#![allow(unsafe_code)]

use harness::{baseline::Baseline, positions, race::one_at_a_time};
use std::{env, fs, hint::black_box, slice};
use tilt2048::Direction::{self, Left, Up};
use tilt2048::{Board, DirectionSet, Symmetry, WideBoard, batch, view};

const BOARDS: usize = 256;

/// Plain integers, so that its bytes can be saved.
struct Saved {
    baseline: Baseline,
    positions: [u64; BOARDS],
    dirs: [u8; BOARDS],
    picks: [u16; BOARDS],
}

fn main() -> std::io::Result<()> {
    let [_, action, path] = &env::args().collect::<Vec<_>>()[..] else { return Ok(()) };
    // SAFETY: any bytes are a `Saved`, and all of these have been written.
    let (mut saved, len) = (unsafe { Box::<Saved>::from_raw(zeroed()) }, size_of::<Saved>());
    if action == "prepare" {
        saved.baseline = *Baseline::new();
        saved.positions.copy_from_slice(&positions::played(&saved.baseline, 4096)[..BOARDS]);
        let (dirs, picks) = (positions::directions(BOARDS), positions::uniform(BOARDS));
        saved.dirs = std::array::from_fn(|at| dirs[at] as u8);
        saved.picks = std::array::from_fn(|at| picks[at] as u16);
    }
    // SAFETY: the same.
    let bytes = unsafe { slice::from_raw_parts_mut((&raw mut *saved).cast::<u8>(), len) };
    if action == "prepare" {
        return fs::write(path, bytes);
    }
    std::io::Read::read_exact(&mut fs::File::open(path)?, bytes)?;
    println!("{:x}", mark as fn() as usize);
    single_boards(&saved);
    batches(&saved);
    Ok(())
}

fn zeroed() -> *mut Saved {
    // SAFETY: the size is not 0.
    unsafe { std::alloc::alloc_zeroed(std::alloc::Layout::new::<Saved>()).cast() }
}

#[unsafe(no_mangle)]
#[inline(never)]
fn mark() {
    black_box(());
}

/// Runs `pass` once to settle the back end, and once between marks.
#[inline(never)]
fn count<O: Default + Clone>(name: &str, pass: impl Fn(&mut [O])) {
    println!("{name}");
    let mut out = vec![O::default(); BOARDS];
    pass(black_box(&mut out));
    mark();
    pass(black_box(&mut out));
    mark();
    black_box(out);
}

/// Counts a loop of single calls, which the compiler may not turn into a batch.
fn count_each<I: Copy, O: Default + Clone>(name: &str, inputs: &[I], call: impl Fn(I) -> O) {
    count(name, |out| one_at_a_time(black_box(inputs), out, |&input| call(input)));
}

/// Counts a chain in which each call waits for the last.
fn count_chain(name: &str, saved: &Saved, call: impl Fn(u64, Direction) -> u64) {
    let dirs = view::directions(&saved.dirs).unwrap();
    count(name, |out| {
        let inputs = black_box(&saved.positions).iter().zip(dirs);
        out[0] = inputs.fold(0, |last, (&board, &dir)| call(board ^ last, dir));
    });
}

fn single_boards(saved: &Saved) {
    let (classic, bits) = (&saved.baseline, &saved.positions[..]);
    let (boards, dirs) = (view::boards(bits), view::directions(&saved.dirs).unwrap());
    let moves: Vec<_> = boards.iter().copied().zip(dirs.iter().copied()).collect();
    let wide: Vec<_> = moves.iter().map(|&(board, dir)| (WideBoard::from(board), dir)).collect();
    let matrices: Vec<_> = boards.iter().map(|board| board.to_tiles()).collect();

    count_each("empty loop", bits, |bits| bits);
    count_each("baseline, left", bits, |bits| classic.tilt(bits, Left));
    count_each("baseline, up", bits, |bits| classic.tilt(bits, Up));
    count_each("baseline, all four", bits, |bits| classic.tilt_all(bits));
    count_each("baseline, legal moves", bits, |bits| classic.legal_moves(bits));
    count_each("tilt_capped, left", boards, |board| board.tilt_capped(Left));
    count_each("tilt_capped, up", boards, |board| board.tilt_capped(Up));
    count_each("tilt_capped, random", &moves, |(board, dir)| board.tilt_capped(dir));
    count_each("tilt, left", boards, |board| board.tilt(Left).unwrap());
    count_each("tilt, up", boards, |board| board.tilt(Up).unwrap());
    count_each("tilt, random", &moves, |(board, dir)| board.tilt(dir).unwrap());
    count_each("merged_tiles_capped, random", &moves, |(b, dir)| b.merged_tiles_capped(dir));
    count_each("tilt_all_capped", boards, Board::tilt_all_capped);
    count_each("tilt_all", boards, |board| board.tilt_all().unwrap());
    count_each("tilt_all_with_merged_capped", boards, Board::tilt_all_with_merged_capped);
    count_each("legal_moves", boards, Board::legal_moves);
    count_each("canonical", boards, Board::canonical);
    count_each("max_exponent", boards, Board::max_exponent);
    count_each("from_tiles", &matrices, |tiles| Board::from_tiles(tiles).unwrap());
    count_each("to_tiles", boards, Board::to_tiles);
    count_each("WideBoard::tilt, random", &wide, |(board, dir)| board.tilt(dir).unwrap());
    count_each("WideBoard::tilt, left", &wide, |(board, _)| board.tilt(Left).unwrap());
    count_each("WideBoard::tilt_all", &wide, |(board, _)| board.tilt_all().unwrap());
    count_each("WideBoard::legal_moves", &wide, |(board, _)| board.legal_moves());
    count_each("WideBoard::empty_mask", &wide, |(board, _)| board.empty_mask());
    count_each("WideBoard::images", &wide, |(board, _)| board.images());
    count_each("matrix, left", &matrices, |tiles| tilt2048::tilt(tiles, "left").unwrap());
    count_each("matrix, up", &matrices, |tiles| tilt2048::tilt(tiles, "up").unwrap());

    let tilt = |bits, dir| Board::from_bits(bits).tilt_capped(dir).to_bits();
    count_chain("chain, left", saved, |bits, _| tilt(bits, Left));
    count_chain("chain, up", saved, |bits, _| tilt(bits, Up));
    count_chain("chain, random", saved, tilt);
    count_chain("chain, all four", saved, |bits, _| {
        let all = Board::from_bits(bits).tilt_all_capped();
        all.iter().fold(0, |sum, board| sum ^ board.to_bits())
    });
}

fn batches(saved: &Saved) {
    let (boards, picks) = (view::boards(&saved.positions), &saved.picks);
    let dirs = view::directions(&saved.dirs).unwrap();
    let wide: Vec<WideBoard> = boards.iter().map(|&board| board.into()).collect();
    let sets: Vec<DirectionSet> = boards.iter().map(|board| board.legal_moves()).collect();

    count("batch, left", |out| batch::tilt(boards, Left, out).unwrap());
    count("batch, left, capped", |out| batch::capped::tilt(boards, Left, out).unwrap());
    count("batch, up", |out| batch::tilt(boards, Up, out).unwrap());
    count("batch, tilt_each", |out| batch::tilt_each(boards, dirs, out).unwrap());
    count("batch, all four", |out| batch::tilt_all(boards, out).unwrap());
    count("batch, all four, capped", |out| batch::capped::tilt_all(boards, out).unwrap());
    count("batch, all four with merged", |out: &mut [[[Board; 4]; 2]]| {
        let (out, merged) = out.as_flattened_mut().split_at_mut(BOARDS);
        batch::tilt_all_with_merged(boards, out, merged).unwrap()
    });
    count("batch, successors", |out: &mut [[Board; 4]]| {
        batch::successors(boards, out.as_flattened_mut()).unwrap();
    });
    count("batch, legal_moves", |out| batch::legal_moves(boards, out).unwrap());
    count("batch, canonical", |out| batch::canonical(boards, out).unwrap());
    count("batch, canonical_under", |out| {
        batch::canonical_under(boards, Symmetry::Transpose, out).unwrap()
    });
    count("batch, pick_empty", |out| batch::pick_empty(boards, picks, out).unwrap());
    count("batch, pick_direction", |_: &mut [u8]| {
        batch::pick_direction(&sets, picks, black_box(&mut [Up; BOARDS])).unwrap()
    });
    count("wide batch, tilt_each", |out| batch::tilt_each(&wide, dirs, out).unwrap());
    count("wide batch, all four", |out| batch::tilt_all(&wide, out).unwrap());
    count("wide batch, legal_moves", |out| batch::legal_moves(&wide, out).unwrap());
}
