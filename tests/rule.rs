//! Single boards against the shared cases and the oracle.

mod support;

use support::{cases, oracle, oracle::Grid, random};
use tilt2048::{Board, Direction, Symmetry, WideBoard, batch};

/// Every move operation of one board type, on one grid.
macro_rules! check_moves {
    ($board:ident, $grid:expr) => {{
        let (grid, top): (Grid, u8) = ($grid, $board::MAX_EXPONENT);
        let make = |grid| $board::from_exponents(grid).unwrap();
        let board = make(grid);
        let capped = [0, 1, 2, 3].map(|dir| oracle::tilt(grid, dir, top));
        let exact = [0, 1, 2, 3].map(|dir| oracle::checked_tilt(grid, dir, top));
        for (i, dir) in Direction::ALL.into_iter().enumerate() {
            let expected = exact[i].map(|(tilted, made)| (make(tilted), make(made))).unzip();
            let found = (board.tilt(dir).ok(), board.merged_tiles(dir).ok());
            assert_eq!(found, expected, "{board:?} {dir}");
            let found = (board.tilt_capped(dir), board.merged_tiles_capped(dir));
            assert_eq!(found, (make(capped[i].0), make(capped[i].1)), "{board:?} {dir}");
        }
        let all = capped.map(|(tilted, _)| make(tilted));
        assert_eq!(board.tilt_all_capped(), all, "{board:?}");
        assert_eq!(board.tilt_all().ok(), (!exact.contains(&None)).then_some(all), "{board:?}");
        let legal = (board.legal_moves().bits(), board.legal_moves_capped().bits());
        let expected = (oracle::legal_bits(grid, oracle::NO_CAP), oracle::legal_bits(grid, top));
        assert_eq!(legal, expected, "{board:?}");
    }};
}

#[test]
fn shared_cases() {
    for case in cases::all() {
        let (name, dir) = (case.name, case.dir);
        assert_eq!(tilt2048::tilt(case.before, dir.name()), Ok(case.after), "{name}, {dir}");

        let wide = WideBoard::from_tiles(case.before).unwrap();
        assert_eq!(wide.tilt(dir).unwrap().to_tiles(), case.after, "{name}, {dir}");
        assert_eq!(wide.legal_moves(), case.legal, "{name}, {dir}");
        let mut out = [WideBoard::EMPTY; 40];
        batch::tilt(&[wide; 40], dir, &mut out).unwrap();
        assert_eq!(out.map(WideBoard::to_tiles), [case.after; 40], "{name}, {dir}");

        if let Ok(packed) = Board::try_from(wide) {
            let expected = Board::from_tiles(case.after).ok();
            assert_eq!(packed.tilt(dir).ok(), expected, "{name}, {dir}");
            assert_eq!(packed.legal_moves(), case.legal, "{name}, {dir}");
        }
    }
}

#[test]
fn every_row_in_every_position_and_direction() {
    for row in 0..=u16::MAX {
        for (first, step) in (0..4).flat_map(|line| [(4 * line, 1), (line, 4)]) {
            let mut grid = [0; 16];
            for place in 0..4 {
                grid[first + step * place] = (row >> (4 * place) & 15) as u8;
            }
            check_moves!(Board, grid);
        }
    }
}

#[test]
fn whole_boards_match_the_oracle() {
    let mut rng = random::seeded(1);
    for _ in 0..30_000 {
        let small = random::grid(&mut rng, 15);
        check_moves!(Board, small);
        check_moves!(WideBoard, small);
        check_moves!(WideBoard, random::grid(&mut rng, 31));
    }
}

#[test]
fn the_matrix_call_agrees_and_keeps_the_sum() {
    let sum = |tiles: [[u32; 4]; 4]| tiles.into_iter().flatten().map(u64::from).sum::<u64>();
    let mut rng = random::seeded(2);
    for _ in 0..20_000 {
        let grid = random::grid(&mut rng, 31);
        let before = oracle::tiles(grid);
        for dir in Direction::ALL {
            let expected = oracle::checked_tilt(grid, dir as usize, 31);
            let after = tilt2048::tilt(before, dir.name()).ok();
            assert_eq!(after, expected.map(|(grid, _)| oracle::tiles(grid)));
            let capped = WideBoard::from_tiles(before).unwrap().tilt_capped(dir).to_tiles();
            assert_eq!(sum(after.unwrap_or(capped)), sum(before));
        }
    }
}

#[test]
fn tilting_commutes_with_every_symmetry() {
    let mut rng = random::seeded(3);
    for _ in 0..5_000 {
        let packed = Board::from_exponents(random::grid(&mut rng, 15)).unwrap();
        let wide = WideBoard::from_exponents(random::grid(&mut rng, 31)).unwrap();
        for symmetry in Symmetry::ALL {
            let (packed_image, wide_image) =
                (packed.transformed(symmetry), wide.transformed(symmetry));
            for dir in Direction::ALL {
                let turned = dir.transformed(symmetry);
                let back = symmetry.inverse();
                assert_eq!(turned.transformed(back), dir);
                assert_eq!(
                    packed_image.tilt_capped(turned).transformed(back),
                    packed.tilt_capped(dir)
                );
                assert_eq!(wide_image.tilt_capped(turned).transformed(back), wide.tilt_capped(dir));
            }
            assert_eq!(packed_image.legal_moves(), packed.legal_moves().transformed(symmetry));
        }
    }
}
