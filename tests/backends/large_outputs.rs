//! Outputs so large that they are written past the caches.

use super::checks::{TestBoard, random_batch};
use crate::support::{oracle, oracle::Grid};
use tilt2048::{Backend, Board, Direction, WideBoard, batch::BatchError, view};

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
        // In place nothing streams, however large the outputs are.
        out.copy_from_slice(&boards);
        merged.fill(WideBoard::EMPTY);
        backend.tilt_each_with_merged_in_place(out, &all_dirs, merged).unwrap();
        assert!(out == tilted && merged == made, "{backend}");
        backend.canonical(&boards, out).unwrap();
        assert!(out == canonical, "{backend}");
    }
}
