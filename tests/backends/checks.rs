//! Every operation on one batch, on every back end and under both rules.

use crate::support::{oracle, oracle::Grid, random};
use rand::RngExt;
use std::{array, fmt::Debug};
use tilt2048::batch::{BatchBoard, BatchError};
use tilt2048::{AnyBoard, Backend, Direction, DirectionSet, Symmetry};

pub trait TestBoard: AnyBoard + BatchBoard {
    fn of(grid: Grid) -> Self {
        Self::from_exponents(grid).unwrap()
    }
}
impl<B: AnyBoard + BatchBoard> TestBoard for B {}

/// Runs `call` on a slice `offset` elements into a buffer. Checks the outputs up to the first
/// `None`, the index of the error, and that nothing around the slice changed. Returns the slice.
pub fn check_output<T: Copy + PartialEq + Debug>(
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

pub fn check_every_operation<B: TestBoard>(grids: &[Grid], dirs: &[Direction], offset: usize) {
    let guard = B::of([7; 16]);
    let mut padded = vec![guard; offset];
    padded.extend(grids.iter().map(|&grid| B::of(grid)));
    let boards = &padded[offset..];
    check_symmetries(grids, boards, offset);

    for capped in [false, true] {
        let outcome = |grid, dir| match capped {
            true => Some(oracle::tilt(grid, dir, B::MAX_EXPONENT)),
            false => oracle::checked_tilt(grid, dir, B::MAX_EXPONENT),
        };
        let outcomes: Vec<[Option<(B, B)>; 4]> = (grids.iter())
            .map(|&grid| {
                array::from_fn(|dir| outcome(grid, dir).map(|(a, b)| (B::of(a), B::of(b))))
            })
            .collect();
        let by_dir = [0, 1, 2, 3]
            .map(|dir| outcomes.iter().map(|four| Some(four[dir]?.0)).collect::<Vec<_>>());
        let (all, all_made): (Vec<_>, Vec<_>) = (outcomes.iter())
            .map(|&[a, b, c, d]| Some([a?, b?, c?, d?]))
            .map(|four| four.map(|four| (four.map(|o| o.0), four.map(|o| o.1))).unzip())
            .unzip();
        let (each, made): (Vec<_>, Vec<_>) =
            outcomes.iter().zip(dirs).map(|(four, &dir)| four[dir as usize].unzip()).unzip();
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
            in_place("tilt_each_with_merged_in_place", &each, &|out| {
                backend.tilt_each_with_merged_in_place(out, dirs, &mut boards.to_vec())
            });
            separate("tilt_each_with_merged_in_place, merged", &made, &|merged| {
                backend.tilt_each_with_merged_in_place(&mut boards.to_vec(), dirs, merged)
            });
            let spare = &mut vec![[guard; 4]; boards.len()];
            check_output(&label("tilt_all_with_merged"), (offset, [guard; 4]), &all, |out| {
                backend.tilt_all_with_merged(boards, out, spare)
            });
            check_output(&label("its merged"), (offset, [guard; 4]), &all_made, |merged| {
                backend.tilt_all_with_merged(boards, spare, merged)
            });
            check_successors(backend, boards, &all, offset);
            check_output(&label("tilt_all"), (offset, [guard; 4]), &all, |out| {
                backend.tilt_all(boards, out)
            });
            check_output(&label("legal_moves"), (offset, DirectionSet::EMPTY), &legal, |out| {
                backend.legal_moves(boards, out)
            });
        }
    }
}

fn check_successors<B: TestBoard>(
    on: Backend,
    boards: &[B],
    all: &[Option<[B; 4]>],
    offset: usize,
) {
    let fitting = boards.iter().zip(all.iter().map_while(|&four| four));
    let expected: Vec<B> =
        fitting.flat_map(|(&board, four)| four.into_iter().filter(move |&b| b != board)).collect();
    let failure = all.iter().position(Option::is_none);

    // Odd offsets also give it more room than it needs.
    let (guard, room) = (B::of([7; 16]), 4 * boards.len() + offset % 2);
    let mut buffer = vec![guard; offset + room + 64];
    let result = on.successors(boards, &mut buffer[offset..][..room]);
    let result = result.map_err(|error| error.index().unwrap());
    assert_eq!(result, failure.map_or(Ok(expected.len()), Err), "successors on {on:?}");
    let out: Vec<B> = buffer.drain(offset..offset + room).collect();
    assert!(out[..expected.len()] == expected, "successors of {} on {on:?}", boards.len());
    assert!(buffer.iter().all(|&board| board == guard), "successors wrote outside on {on:?}");
}

fn check_symmetries<B: TestBoard>(grids: &[Grid], boards: &[B], offset: usize) {
    let guard = B::of([7; 16]);
    let each = |least: &dyn Fn(Grid) -> Grid| -> Vec<_> {
        grids.iter().map(|&grid| Some(B::of(least(grid)))).collect()
    };
    let images: Vec<_> = grids.iter().map(|&g| Some(oracle::images(g).map(B::of))).collect();
    let canonical = each(&oracle::canonical);
    // Lengths take turns with the symmetries, which keeps the suite short.
    let symmetry = Symmetry::ALL[(grids.len() + offset) % 8];
    let turned: Vec<_> = images.iter().map(|all| all.map(|all| all[symmetry as usize])).collect();
    let under = each(&|grid| oracle::canonical_under(grid, symmetry as usize));

    for on in Backend::available() {
        let label = format!("symmetries on {on}, {symmetry:?}");
        check_output(&label, (offset, [guard; 8]), &images, |out| on.images(boards, out));
        check_output(&label, (offset, guard), &turned, |out| on.transformed(boards, symmetry, out));
        check_output(&label, (offset, guard), &turned, |out| {
            out.copy_from_slice(boards);
            on.transformed_in_place(out, symmetry)
        });
        check_output(&label, (offset, guard), &canonical, |out| on.canonical(boards, out));
        check_output(&label, (offset, guard), &canonical, |out| {
            out.copy_from_slice(boards);
            on.canonical_in_place(out)
        });
        check_output(&label, (offset, guard), &under, |out| {
            on.canonical_under(boards, symmetry, out)
        });
        check_output(&label, (offset, guard), &under, |out| {
            out.copy_from_slice(boards);
            on.canonical_under_in_place(out, symmetry)
        });
    }
}

pub fn random_batch(seed: usize, len: usize, top: u8) -> (Vec<Grid>, Vec<Direction>) {
    let mut rng = random::seeded(seed as u64);
    (0..len).map(|_| (random::grid(&mut rng, top), Direction::ALL[rng.random_range(0..4)])).unzip()
}
