//! One suite for every back end, both board types and both rules, against the oracle.

mod support;

use rand::RngExt;
use std::{fmt::Debug, io::Write};
use support::{oracle, oracle::Grid, random};
use tilt2048::batch::{self, BatchBoard, BatchError};
use tilt2048::{AnyBoard, Backend, Board, Direction, DirectionSet, WideBoard, view};

trait TestBoard: AnyBoard + BatchBoard {
    fn of(grid: Grid) -> Self {
        Self::from_exponents(grid).unwrap()
    }
}
impl<B: AnyBoard + BatchBoard> TestBoard for B {}

/// Runs `call` on a slice `offset` elements into a buffer. Checks the outputs up to the first
/// `None`, the index of the error, and that nothing around the slice changed. Returns the slice.
fn check_output<T: Copy + PartialEq + Debug>(
    label: &str,
    (offset, guard): (usize, T),
    expected: &[Option<T>],
    call: impl FnOnce(&mut [T]) -> Result<(), BatchError>,
) -> Vec<T> {
    let mut buffer = vec![guard; offset + expected.len() + 64];
    let range = offset..offset + expected.len();
    let result = call(&mut buffer[range.clone()]);
    let failure = expected.iter().position(Option::is_none);
    assert_eq!(result.err().map(|error| error.index().unwrap()), failure, "{label}");
    let out: Vec<T> = buffer.drain(range).collect();
    assert!(buffer.iter().all(|&item| item == guard), "{label}: wrote outside the slice");
    for (index, expected) in expected.iter().map_while(|&item| item).enumerate() {
        assert_eq!(out[index], expected, "{label}, board {index} of {}", out.len());
    }
    out
}

fn check_every_operation<B: TestBoard>(grids: &[Grid], dirs: &[Direction], offset: usize) {
    let guard = B::of([7; 16]);
    let mut padded = vec![guard; offset];
    padded.extend(grids.iter().map(|&grid| B::of(grid)));
    let boards = &padded[offset..];
    let canonical: Vec<_> =
        grids.iter().map(|&grid| Some(B::of(oracle::canonical(grid)))).collect();

    for capped in [false, true] {
        let outcome = |grid, dir| match capped {
            true => Some(oracle::tilt(grid, dir, B::MAX_EXPONENT)),
            false => oracle::checked_tilt(grid, dir, B::MAX_EXPONENT),
        };
        let tilted = |grid, dir| outcome(grid, dir).map(|(tilted, _)| B::of(tilted));
        let by_dir =
            [0, 1, 2, 3].map(|dir| grids.iter().map(|&g| tilted(g, dir)).collect::<Vec<_>>());
        let all: Vec<_> = (0..grids.len())
            .map(|i| Some([by_dir[0][i]?, by_dir[1][i]?, by_dir[2][i]?, by_dir[3][i]?]))
            .collect();
        let (each, made): (Vec<_>, Vec<_>) = (grids.iter().zip(dirs))
            .map(|(&grid, &dir)| outcome(grid, dir as usize))
            .map(|outcome| outcome.map(|(tilted, made)| (B::of(tilted), B::of(made))).unzip())
            .unzip();
        let cap = if capped { B::MAX_EXPONENT } else { oracle::NO_CAP };
        let legal: Vec<_> = grids
            .iter()
            .map(|&grid| DirectionSet::from_bits(oracle::legal_bits(grid, cap)))
            .collect();

        for backend in Backend::available() {
            let backend = if capped { backend.capped() } else { backend };
            let label = |operation| format!("{operation} on {backend:?}");
            type Call<'a, B> = &'a dyn Fn(&mut [B]) -> Result<(), BatchError>;
            let separate = |operation, expected: &[Option<B>], call: Call<B>| {
                check_output(&label(operation), (offset, guard), expected, call)
            };
            let in_place = |operation, expected: &[Option<B>], call: Call<B>| {
                let out = separate(operation, expected, &|out| {
                    out.copy_from_slice(boards);
                    call(out)
                });
                let failure = expected.iter().position(Option::is_none).unwrap_or(out.len());
                assert_eq!(out[failure..], boards[failure..], "{}", label(operation));
            };

            for (dir, expected) in Direction::ALL.into_iter().zip(&by_dir) {
                separate(dir.name(), expected, &|out| backend.tilt(boards, dir, out));
                in_place("tilt_in_place", expected, &|out| backend.tilt_in_place(out, dir));
            }
            separate("tilt_each", &each, &|out| backend.tilt_each(boards, dirs, out));
            in_place("tilt_each_in_place", &each, &|out| backend.tilt_each_in_place(out, dirs));
            separate("tilt_each_with_merged, out", &each, &|out| {
                backend.tilt_each_with_merged(boards, dirs, out, &mut boards.to_vec())
            });
            separate("tilt_each_with_merged, merged", &made, &|merged| {
                backend.tilt_each_with_merged(boards, dirs, &mut boards.to_vec(), merged)
            });
            separate("canonical", &canonical, &|out| backend.canonical(boards, out));
            in_place("canonical_in_place", &canonical, &|out| backend.canonical_in_place(out));
            check_output(&label("tilt_all"), (offset, [guard; 4]), &all, |out| {
                backend.tilt_all(boards, out)
            });
            check_output(&label("legal_moves"), (offset, DirectionSet::EMPTY), &legal, |out| {
                backend.legal_moves(boards, out)
            });
        }
    }
}

fn random_batch(seed: usize, len: usize, top: u8) -> (Vec<Grid>, Vec<Direction>) {
    let mut rng = random::seeded(seed as u64);
    (0..len).map(|_| (random::grid(&mut rng, top), Direction::ALL[rng.random_range(0..4)])).unzip()
}

fn lengths_and_offsets<B: TestBoard>() {
    for len in (0..=200).chain([255, 256, 257, 5001]) {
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

/// An output of 32 MiB is written past the caches, by other instructions.
#[test]
fn very_large_outputs() {
    let (grids, _) = random_batch(3, 1031, 14);
    let repeated =
        |grids: Vec<Grid>| grids.into_iter().map(Board::of).collect::<Vec<_>>().repeat(4070);
    let tilted = grids.iter().map(|&grid| oracle::tilt(grid, 2, oracle::NO_CAP).0).collect();
    let (mut boards, expected) = (repeated(grids), repeated(tilted));
    assert!(size_of_val(&boards[1..]) > 32 << 20);
    for (backend, failure) in Backend::available().flat_map(|b| [(b, None), (b, Some(4_000_003))]) {
        let stuck = failure.map(|at| (at, std::mem::replace(&mut boards[at], Board::of([15; 16]))));
        let mut out = vec![Board::EMPTY; boards.len() + 1];
        let result = backend.tilt(&boards, Direction::Left, &mut out[1..]);
        assert_eq!(result.err().and_then(BatchError::index), failure, "{backend}");
        let right = failure.unwrap_or(boards.len());
        assert!(out[1..][..right] == expected[..right], "{backend}");
        if let Some((at, board)) = stuck {
            boards[at] = board;
        }
    }
}

/// Paired steps have a streaming store of their own.
#[test]
fn very_large_outputs_of_paired_steps() {
    let (grids, dirs) = random_batch(5, 1031, 30);
    let repeated = |each: &dyn Fn(Grid, usize) -> Grid| {
        let boards = grids.iter().zip(&dirs).map(|(&g, &dir)| WideBoard::of(each(g, dir as usize)));
        boards.collect::<Vec<_>>().repeat(2035)
    };
    let (boards, all_dirs) = (repeated(&|grid, _| grid), dirs.repeat(2035));
    let tilted = repeated(&|grid, dir| oracle::tilt(grid, dir, oracle::NO_CAP).0);
    let made = repeated(&|grid, dir| oracle::tilt(grid, dir, oracle::NO_CAP).1);
    let canonical = repeated(&|grid, _| oracle::canonical(grid));
    assert!(size_of_val(&boards[..]) > 32 << 20);
    for backend in Backend::available() {
        // Only aligned stores stream, and the driver aligns those of `out`.
        let mut bytes = [(); 2].map(|()| vec![0; size_of_val(&boards[..]) + 64]);
        let [out, merged] = bytes.each_mut().map(|bytes| {
            let start = bytes.as_ptr().align_offset(64);
            view::wide_boards_mut(&mut bytes[start..][..size_of_val(&boards[..])]).unwrap()
        });
        backend.tilt_each_with_merged(&boards, &all_dirs, out, merged).unwrap();
        assert!(out == tilted && merged == made, "{backend}");
        backend.canonical(&boards, out).unwrap();
        assert!(out == canonical, "{backend}");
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

#[test]
fn unequal_lengths_are_refused_before_any_write() {
    let (boards, dirs) = ([Board::from_bits(0x11); 64], [Direction::Left; 64]);
    let (mut out, mut short) = (boards, [boards[0]; 63]);
    let results = [
        ("out", batch::tilt(&boards, Direction::Left, &mut short)),
        ("out", batch::capped::tilt_each(&boards, &dirs, &mut short)),
        ("dirs", batch::tilt_each(&boards, &dirs[1..], &mut out)),
        ("dirs", batch::tilt_each_in_place(&mut out, &dirs[1..])),
        ("dirs", batch::tilt_each_with_merged(&boards, &dirs[1..], &mut out, &mut { boards })),
        ("merged", batch::tilt_each_with_merged(&boards, &dirs, &mut out, &mut short)),
        ("out", batch::tilt_all(&boards, &mut [[Board::EMPTY; 4]; 63])),
        ("out", batch::legal_moves(&boards, &mut [DirectionSet::EMPTY; 63])),
        ("out", batch::canonical(&boards, &mut short)),
        ("out", batch::pack(&[WideBoard::EMPTY; 64], &mut short)),
        ("out", batch::unpack(&boards, &mut [WideBoard::EMPTY; 63])),
    ];
    for (slice, result) in results {
        let message = format!("length mismatch: 64 boards, but `{slice}` has length 63");
        assert_eq!(result.unwrap_err().to_string(), message);
    }
    assert!(out.iter().chain(&short).all(|&board| board == boards[0]));
}

#[test]
fn free_functions_follow_their_rule() {
    let stuck = Board::of([15; 16]);
    let (boards, dirs, dir) = ([stuck; 40], [Direction::Up; 40], Direction::Up);
    macro_rules! failures {
        ($($module:ident)::+) => {[
            $($module)::+::tilt(&boards, dir, &mut { boards }),
            $($module)::+::tilt_in_place(&mut { boards }, dir),
            $($module)::+::tilt_each(&boards, &dirs, &mut { boards }),
            $($module)::+::tilt_each_in_place(&mut { boards }, &dirs),
            $($module)::+::tilt_each_with_merged(&boards, &dirs, &mut { boards }, &mut { boards }),
            $($module)::+::tilt_all(&boards, &mut [[stuck; 4]; 40]),
        ].map(|result| matches!(result, Err(BatchError::Overflow { index: 0, .. })))};
    }
    assert_eq!((failures!(batch), failures!(batch::capped)), ([true; 6], [false; 6]));

    let mut legal = [DirectionSet::EMPTY; 40];
    batch::legal_moves(&boards, &mut legal).unwrap();
    assert_eq!(legal, [DirectionSet::ALL; 40]);
    batch::capped::legal_moves(&boards, &mut legal).unwrap();
    assert_eq!(legal, [DirectionSet::EMPTY; 40]);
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
