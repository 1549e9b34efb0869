//! Single boards against the shared cases and the oracle.

mod support;

use support::cases::{self, Case, Tiles};
use support::{oracle, oracle::Grid, random};
use tilt2048::{AnyBoard, Board, Cell, Direction, Symmetry, Trace, WideBoard, batch};

/// Every move operation of one board type, on one grid.
fn check_moves<B: AnyBoard>(grid: Grid) {
    let make = |grid| B::from_exponents(grid).unwrap();
    let (board, top) = (make(grid), B::MAX_EXPONENT);
    let capped = [0, 1, 2, 3].map(|dir| oracle::tilt(grid, dir, top));
    let exact = [0, 1, 2, 3].map(|dir| oracle::checked_tilt(grid, dir, top));
    for (i, dir) in Direction::ALL.into_iter().enumerate() {
        let expected = exact[i].map(|(tilted, made)| (make(tilted), make(made))).unzip();
        let found = (board.tilt(dir).ok(), board.merged_tiles(dir).ok());
        assert_eq!(found, expected, "{board:?} {dir}");
        assert_eq!(board.merged_tiles(dir).err(), board.tilt(dir).err(), "{board:?} {dir}");
        let found = (board.tilt_capped(dir), board.merged_tiles_capped(dir));
        assert_eq!(found, (make(capped[i].0), make(capped[i].1)), "{board:?} {dir}");
    }
    let all = capped.map(|(tilted, _)| make(tilted));
    assert_eq!(board.tilt_all_capped(), all, "{board:?}");
    assert_eq!(board.tilt_all().ok(), (!exact.contains(&None)).then_some(all), "{board:?}");
    let first_error = Direction::ALL.into_iter().find_map(|dir| board.tilt(dir).err());
    assert_eq!(board.tilt_all().err(), first_error, "{board:?}");
    let both = (all, capped.map(|(_, made)| make(made)));
    assert_eq!(board.tilt_all_with_merged_capped(), both, "{board:?}");
    assert_eq!(board.tilt_all_with_merged(), board.tilt_all().map(|_| both), "{board:?}");
    let legal = (board.legal_moves().bits(), board.legal_moves_capped().bits());
    let expected = (oracle::legal_bits(grid, oracle::NO_CAP), oracle::legal_bits(grid, top));
    assert_eq!(legal, expected, "{board:?}");
}

/// The tiles that land on a cell add up to the tilt's result, and merge exactly where it made one.
fn check_trace(grid: Grid, dir: Direction, trace: Trace, cap: u8) {
    let value = |exponent: u8| (1u64 << exponent) & !1;
    let (tilted, made) = oracle::tilt(grid, dir as usize, cap);
    let (mut landed, mut previous) = ([0; 16], [0; 4]);
    for from in Cell::all() {
        let Some(to) = trace.destination(from) else {
            assert!(grid[from.index()] == 0 && !trace.merges(from), "{grid:?} {dir}");
            continue;
        };
        assert_ne!(grid[from.index()], 0, "{grid:?} {dir}");
        assert_eq!(trace.merges(from), made[to.index()] != 0, "{grid:?} {dir}");
        landed[to.index()] += value(grid[from.index()]);

        // A tile keeps to its line, and passes no other.
        let line = |cell: Cell| if dir <= Direction::Down { cell.col() } else { cell.row() };
        assert!(line(to) == line(from) && to.index() >= previous[line(to)], "{grid:?} {dir}");
        previous[line(to)] = to.index();
    }
    assert_eq!(landed, tilted.map(value), "{grid:?} {dir}");
}

fn check_traces<B: AnyBoard>(grid: Grid) {
    let board = B::from_exponents(grid).unwrap();
    for dir in Direction::ALL {
        check_trace(grid, dir, board.trace(dir), oracle::NO_CAP);
        check_trace(grid, dir, board.trace_capped(dir), B::MAX_EXPONENT);
    }
}

fn check_case<B: AnyBoard + batch::BatchBoard>(case: &Case) {
    let Ok(board) = B::from_tiles(case.before) else { return };
    let (label, dir) = (format!("{}, {}", case.name, case.dir), case.dir);
    let expected = B::from_tiles(case.after).ok();
    assert_eq!(board.tilt(dir).ok(), expected, "{label}");
    assert_eq!(board.merged_tiles(dir).ok(), B::from_tiles(case.merged).ok(), "{label}");
    assert_eq!(board.legal_moves(), case.legal, "{label}");
    assert_eq!(board.canonical().to_tiles(), case.canonical, "{label}");
    let mut out = [B::EMPTY; 40];
    let found = batch::tilt(&[board; 40], dir, &mut out).ok().map(|()| out);
    assert_eq!(found, expected.map(|after| [after; 40]), "{label}");

    let Some(capped) = case.capped else { return };
    let scaled = |tiles: Tiles| {
        B::from_tiles(tiles.map(|row| row.map(|tile| tile << (B::MAX_EXPONENT - 15)))).unwrap()
    };
    let (board, [after, made], mut merged) = (scaled(case.before), capped.map(scaled), out);
    assert_eq!([board.tilt_capped(dir), board.merged_tiles_capped(dir)], [after, made], "{label}");
    batch::capped::tilt_each_with_merged(&[board; 40], &[dir; 40], &mut out, &mut merged).unwrap();
    assert_eq!([out, merged], [[after; 40], [made; 40]], "{label}");
}

#[test]
fn shared_cases() {
    for case in cases::all() {
        assert_eq!(tilt2048::tilt(case.before, case.dir.name()), Ok(case.after), "{}", case.name);
        check_case::<Board>(&case);
        check_case::<WideBoard>(&case);
    }
}

fn overflow_names_the_nearer_tile<B: AnyBoard>() {
    let pairs = Cell::all().flat_map(|near| Cell::all().map(move |far| (near, far)));
    for (first, second) in pairs.filter(|(first, second)| first < second) {
        let dirs = match (first.row() == second.row(), first.col() == second.col()) {
            (true, _) => [Direction::Left, Direction::Right],
            (_, true) => [Direction::Up, Direction::Down],
            _ => continue,
        };
        let top = |board: B, cell| board.with_exponent(cell, B::MAX_EXPONENT).unwrap();
        let board = top(top(B::EMPTY, first), second);
        for (dir, cell) in dirs.into_iter().zip([first, second]) {
            let overflow = board.tilt(dir).unwrap_err();
            let found = (overflow.direction(), overflow.cell(), overflow.tile());
            assert_eq!(found, (dir, cell, board.max_tile()), "{board:?}");
            assert_eq!(board.merged_tiles(dir), Err(overflow));
        }
        assert_eq!(board.tilt_all().err(), board.tilt(dirs[0]).err());
    }
}

#[test]
fn an_overflow_names_the_nearer_tile() {
    overflow_names_the_nearer_tile::<Board>();
    overflow_names_the_nearer_tile::<WideBoard>();
}

#[test]
fn every_row_in_every_position_and_direction() {
    for row in 0..=u16::MAX {
        for (first, step) in (0..4).flat_map(|line| [(4 * line, 1), (line, 4)]) {
            let mut grid = [0; 16];
            for place in 0..4 {
                grid[first + step * place] = (row >> (4 * place) & 15) as u8;
            }
            check_moves::<Board>(grid);
            check_moves::<WideBoard>(grid.map(|exponent| exponent + 16 * u8::from(exponent > 7)));
            if first == usize::from(row % 4) * 4 / step {
                check_traces::<Board>(grid);
            }
        }
    }
}

#[test]
fn whole_boards_match_the_oracle() {
    let mut rng = random::seeded(1);
    for _ in 0..30_000 {
        let small = random::grid(&mut rng, 15);
        check_moves::<Board>(small);
        check_moves::<WideBoard>(small);
        // With many top tiles, several lines overflow at once.
        check_moves::<Board>(small.map(|exponent| if exponent % 2 == 1 { 15 } else { exponent }));
        let large = random::grid(&mut rng, 31);
        check_moves::<WideBoard>(large);
        check_traces::<WideBoard>(large);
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
