//! One suite for every back end, both board types and both rules, against the oracle.

mod backends {
    mod arguments;
    pub mod checks;
    mod large_outputs;
}
mod support;

use backends::checks::{TestBoard, check_every_operation, check_output, random_batch};
use std::io::Write;
use support::{oracle, oracle::Grid};
use tilt2048::{Backend, Board, Direction, WideBoard, view};

fn lengths_and_offsets<B: TestBoard>() {
    let all = (0..=200).chain([255, 256, 257, 5001]);
    // Miri interprets, which is thousands of times slower.
    for len in all.filter(|len| !cfg!(miri) || [0, 1, 3, 17].contains(len)) {
        for offset in 0..4 {
            // Half of the batches cannot overflow, so that the exact rule gets to their ends.
            let top = B::MAX_EXPONENT - (offset + len) as u8 % 2;
            let (grids, dirs) = random_batch(4 * len + offset, len, top);
            check_every_operation::<B>(&grids, &dirs, offset);
        }
    }
}

fn overflow_in_every_lane<B: TestBoard>() {
    let (grids, dirs) = random_batch(0, 69, B::MAX_EXPONENT - 1);
    let across = (0..16).filter(|at| at % 4 < 3).map(|at| (at, at + 1, Direction::Left));
    let along = (0..12).map(|at| (at, at + 4, Direction::Down));
    for (first, second, dir) in across.chain(along) {
        for index in 0..grids.len() {
            let (mut grids, mut dirs) = (grids.clone(), dirs.clone());
            grids[index] = std::array::from_fn(|at| (at % 7 + 1) as u8);
            (grids[index][first], grids[index][second]) = (B::MAX_EXPONENT, B::MAX_EXPONENT);
            dirs[index] = dir;
            check_every_operation::<B>(&grids, &dirs, 1);
        }
    }
    // A long slice starts with single boards, up to the first cache line of its output.
    let (grids, dirs) = random_batch(0, 2100, B::MAX_EXPONENT - 1);
    for index in 0..9 {
        let mut grids = grids.clone();
        grids[index] = [B::MAX_EXPONENT; 16];
        check_every_operation::<B>(&grids, &dirs, index % 4);
    }
}

/// Every line over 16 `exponents`, as rows and as columns.
fn every_line<B: TestBoard>(exponents: [u8; 16]) {
    let rows = |first: usize| -> Grid {
        std::array::from_fn(|at| exponents[(first + at / 4 * 0x4000) >> (at % 4 * 4) & 15])
    };
    let grids: Vec<Grid> =
        (0..0x4000).map(rows).flat_map(|grid| [grid, oracle::images(grid)[4]]).collect();
    let (_, dirs) = random_batch(1, grids.len(), 1);
    check_every_operation::<B>(&grids, &dirs, 0);
    // The exact rule stops at the first overflow, so it needs a run without any.
    let fits = |&grid: &Grid| [0, 2].map(|dir| oracle::checked_tilt(grid, dir, B::MAX_EXPONENT));
    let grids: Vec<Grid> = grids.into_iter().filter(|grid| !fits(grid).contains(&None)).collect();
    check_every_operation::<B>(&grids, &dirs[..grids.len()], 0);
}

/// A full board with no merge, changed in one place, so that no other cell hides a wrong answer.
fn single_reasons_to_move<B: TestBoard>() {
    let stuck: Grid = std::array::from_fn(|at| (at % 7 + 1) as u8);
    let mut grids = vec![];
    for (first, second) in (0..16).flat_map(|first| (0..16).map(move |second| (first, second))) {
        for exponent in [0, 9, B::MAX_EXPONENT] {
            let mut grid = stuck;
            (grid[first], grid[second]) = (exponent, exponent);
            grids.push(grid);
        }
    }
    check_every_operation::<B>(&grids, &vec![Direction::Right; grids.len()], 0);
}

support::for_both_boards!(lengths_and_offsets, overflow_in_every_lane, single_reasons_to_move);

#[test]
fn every_packed_line() {
    every_line::<Board>(std::array::from_fn(|exponent| exponent as u8));
}

#[test]
fn wide_lines_around_each_power_of_two() {
    every_line::<WideBoard>([0, 1, 2, 3, 7, 8, 14, 15, 16, 17, 18, 23, 24, 29, 30, 31]);
}

#[test]
fn packing_and_unpacking() {
    for (backend, len) in Backend::available().flat_map(|b| (0..40).map(move |len| (b, len))) {
        let (grids, _) = random_batch(len, len, 15);
        let packed: Vec<_> = grids.iter().map(|&grid| Board::of(grid)).collect();
        let wide: Vec<_> = grids.iter().map(|&grid| Some(WideBoard::of(grid))).collect();
        let guard = (1, WideBoard::of([7; 16]));
        let wide = check_output("unpack", guard, &wide, |out| backend.unpack(&packed, out));
        for too_large in 0..=len {
            let mut wide = wide.clone();
            let mut expected: Vec<_> = packed.iter().copied().map(Some).collect();
            if too_large < len {
                wide[too_large] =
                    WideBoard::of(std::array::from_fn(|at| 16 * u8::from(at == len % 16)));
                expected[too_large] = None;
            }
            check_output("pack", (1, Board::of([7; 16])), &expected, |out| {
                backend.pack(&wide, out)
            });
        }
    }
}

#[test]
fn wide_boards_at_any_byte_offset() {
    let (grids, _) = random_batch(2, 5000, 30);
    let expected: Vec<Grid> = grids.iter().map(|&g| oracle::tilt(g, 0, oracle::NO_CAP).0).collect();
    for (backend, offset) in Backend::available().flat_map(|b| (0..33).map(move |at| (b, at))) {
        let mut bytes = vec![0; offset];
        bytes.extend(grids.as_flattened());
        let boards = view::wide_boards_mut(&mut bytes[offset..]).unwrap();
        backend.tilt_in_place(boards, Direction::Up).unwrap();
        assert_eq!(&bytes[offset..], expected.as_flattened(), "{backend}, offset {offset}");
    }
}

#[cfg(not(target_family = "wasm"))]
#[test]
fn a_small_stack_is_enough() {
    let (grids, dirs) = random_batch(4, 200, 14);
    let thread = std::thread::Builder::new().stack_size(128 << 10).spawn(move || {
        check_every_operation::<Board>(&grids, &dirs, 0);
        check_every_operation::<WideBoard>(&grids, &dirs, 0);
    });
    thread.unwrap().join().unwrap();
}

/// The suite loops over `Backend::available`, so this says what that was. CI sets the variable:
/// at compile time for WebAssembly, which has no environment.
#[test]
fn the_expected_back_ends_ran() {
    let names = Backend::available().map(Backend::name).collect::<Vec<_>>().join(",");
    // Written past the harness's capture, so that a passing run shows it too.
    writeln!(std::io::stderr(), "back ends under test: {names}").unwrap();
    assert_eq!(Backend::available().next(), Some(Backend::active()));
    assert_eq!(Backend::available().last(), Backend::from_name("tables"));
    assert_eq!(Backend::from_name("mmx"), None);

    let compiled_in = option_env!("TILT2048_EXPECT_BACKENDS").map(String::from);
    if let Some(expected) = std::env::var("TILT2048_EXPECT_BACKENDS").ok().or(compiled_in) {
        assert_eq!(names, expected);
    }
}
