//! Conversions, cells, images, text and errors.

mod support;

use rand::RngExt;
use std::fmt::Debug;
use support::{oracle, oracle::Grid, random};
use tilt2048::{AnyBoard, Board, Cell, Direction, DirectionSet, Symmetry, WideBoard, view};

fn samples<B: AnyBoard>() -> impl Iterator<Item = (Grid, B)> {
    let mut rng = random::seeded(4);
    let grids = (0..5_000).map(move |_| random::grid(&mut rng, B::MAX_EXPONENT));
    grids.chain([[0; 16]]).map(|grid| (grid, B::from_exponents(grid).unwrap()))
}

fn forms_round_trip<B: AnyBoard>() {
    for (grid, board) in samples::<B>() {
        assert_eq!(board.to_exponents(), grid);
        assert_eq!(board.to_tiles(), oracle::tiles(grid));
        assert_eq!(B::from_tiles(oracle::tiles(grid)), Ok(board));
        assert_eq!(board.to_string().parse(), Ok(board));
        assert_eq!(board.to_string().replace('\n', "/").parse(), Ok(board));
        assert_eq!(board.to_string().replace('\n', " ").parse(), Ok(board));
    }
}

fn images_match_the_oracle<B: AnyBoard>() {
    for (grid, board) in samples::<B>() {
        let images = oracle::images(grid);
        assert_eq!(board.images().map(B::to_exponents), images);
        assert_eq!(Symmetry::ALL.map(|s| board.transformed(s)), board.images());
        assert_eq!(board.flipped_left_right().to_exponents(), images[1]);
        assert_eq!(board.flipped_up_down().to_exponents(), images[2]);
        assert_eq!(board.transposed().to_exponents(), images[4]);

        for symmetry in Symmetry::ALL {
            let least = oracle::canonical_under(grid, symmetry as usize);
            assert_eq!(board.canonical_under(symmetry).to_exponents(), least);
        }
        let least = oracle::canonical(grid);
        let first = images.iter().position(|&image| image == least).unwrap();
        assert_eq!(board.canonical().to_exponents(), least);
        let expected = (board.canonical(), Symmetry::ALL[first]);
        assert_eq!(board.canonical_with_symmetry(), expected);
    }
}

fn cells_are_read_and_replaced<B: AnyBoard>() {
    for (grid, board) in samples::<B>() {
        let empty: Vec<usize> = (0..16).filter(|&at| grid[at] == 0).collect();
        assert!(board.empty_cells().map(Cell::index).eq(empty.iter().copied()));
        assert_eq!(board.empty_cells().len(), empty.len());
        assert_eq!(board.empty_cells().count(), empty.len());
        assert_eq!(board.empty_count() as usize, empty.len());
        assert_eq!(board.empty_mask(), empty.iter().map(|at| 1u16 << at).sum::<u16>());
        assert_eq!(Some(board.max_exponent()), grid.into_iter().max());
        let tiles = oracle::tiles(grid);
        assert_eq!(Some(board.max_tile()), tiles.into_iter().flatten().max());
        for cell in Cell::all() {
            assert_eq!(board.tile(cell), tiles[cell.row()][cell.col()]);
            let mut changed = grid;
            changed[cell.index()] = 5;
            assert_eq!(board.with_tile(cell, 32).unwrap().to_exponents(), changed);
        }
    }
}

fn what_does_not_fit_is_refused_with_its_cell<B: AnyBoard>() {
    for cell in Cell::all() {
        for exponent in B::MAX_EXPONENT + 1..=u8::MAX {
            let mut grid = [1; 16];
            grid[cell.index()] = exponent;
            let error = B::from_exponents(grid).unwrap_err();
            assert_eq!(error.cell(), cell);
            assert!(error.to_string().contains(&format!("exponent {exponent}")));
            assert_eq!(B::EMPTY.with_exponent(cell, exponent), Err(error));
        }
        for value in [1, 3, 6, 2049, u32::MAX] {
            assert_eq!(B::EMPTY.with_tile(cell, value).unwrap_err().cell(), cell);
        }
    }
}

fn every_value_near_a_tile_is_judged_alike_alone_and_in_a_matrix<B: AnyBoard>() {
    let near = |power: u32| [power - 1, power, power + 1, power + 2, power | power >> 1, !power];
    for value in (0..32).flat_map(|exponent| near(1 << exponent)) {
        let is_tile = (1..=B::MAX_EXPONENT).any(|exponent| value == 1 << exponent);
        for cell in Cell::all() {
            let mut tiles = [[0; 4]; 4];
            tiles[cell.row()][cell.col()] = value;
            let board = B::from_tiles(tiles);
            assert_eq!(board.map(B::to_tiles).ok(), (is_tile || value == 0).then_some(tiles));
            assert_eq!(board, B::EMPTY.with_tile(cell, value));
        }
    }
}

support::for_both_boards!(
    every_value_near_a_tile_is_judged_alike_alone_and_in_a_matrix,
    forms_round_trip,
    images_match_the_oracle,
    cells_are_read_and_replaced,
    what_does_not_fit_is_refused_with_its_cell
);

#[test]
fn stored_forms_are_fixed() {
    let board = Board::from_bits(0xFEDC_BA98_7654_3210);
    let text = "    0     2     4     8\n   16    32    64   128\n  256   512  1024  2048\n 4096  8192 16384 32768";
    assert_eq!(board.to_string(), text);
    assert_eq!((text.parse(), text.parse()), (Ok(board), Ok(WideBoard::from(board))));
    assert_eq!(board.rows(), [0x3210, 0x7654, 0xBA98, 0xFEDC]);
    assert_eq!(Board::from_rows(board.rows()), board);
    assert_eq!(WideBoard::from(board).rows()[1], 0x0706_0504);
    let debug = format!("{:?}", Board::from_bits(0x21));
    assert_eq!(debug, "Board(2 4 0 0 / 0 0 0 0 / 0 0 0 0 / 0 0 0 0)");
    assert_eq!((Board::default(), WideBoard::default()), (Board::EMPTY, WideBoard::EMPTY));
}

#[test]
fn order_commutes_with_widening() {
    let mut rng = random::seeded(5);
    for _ in 0..10_000 {
        let [a, b] = [(); 2].map(|()| Board::from_bits(rng.random()));
        assert_eq!(WideBoard::from(a).cmp(&b.into()), a.to_bits().cmp(&b.to_bits()));
        assert_eq!(WideBoard::from(a).canonical_with_symmetry().0, a.canonical().into());
        assert_eq!(Board::try_from(WideBoard::from(a)), Ok(a));
        let tiles = <[[u32; 4]; 4]>::from(a);
        assert_eq!(<[[u32; 4]; 4]>::from(WideBoard::from(a)), tiles);
        assert_eq!((Board::try_from(tiles), WideBoard::try_from(tiles)), (Ok(a), Ok(a.into())));
    }
}

#[test]
fn directions_and_cells_by_number_and_name() {
    for index in 0..=u8::MAX {
        assert_eq!(Direction::from_index(index), Direction::ALL.get(usize::from(index)).copied());
        assert_eq!(Cell::from_index(index.into()), Cell::all().nth(index.into()));
        let (row, col) = (usize::from(index / 16), usize::from(index % 16));
        let expected = Some((row, col)).filter(|_| row < 4 && col < 4);
        assert_eq!(Cell::new(row, col).map(|cell| (cell.row(), cell.col())), expected);
    }
    let set = DirectionSet::from_bits(0b1010).unwrap();
    assert_eq!(Direction::ALL.map(|dir| set.contains(dir)), [false, true, false, true]);
    assert_eq!(
        format!("{set:?} {:?}", Cell::new(1, 2).unwrap()),
        "{Down, Right} Cell(row 1, column 2)"
    );
    let tables = tilt2048::Backend::TABLES;
    assert_eq!(
        format!("{tables} {:?} {:>5}", tables.capped(), Direction::Up),
        "tables Backend(tables, capped)    up"
    );
}

#[test]
fn direction_sets_follow_their_bits() {
    for bits in 0..=u8::MAX {
        let Some(set) = DirectionSet::from_bits(bits) else {
            assert!(bits > 15);
            continue;
        };
        assert!(
            set.iter().eq(Direction::ALL.into_iter().filter(|&dir| bits >> dir as u8 & 1 == 1))
        );
        assert_eq!(set.iter().collect::<DirectionSet>(), set);
        assert_eq!((set.iter().len(), set.is_empty()), (set.iter().count(), bits == 0));
    }
}

/// `nth` gives what stepping there gives, and leaves the same behind.
fn check_nth<I: Iterator<Item: PartialEq + Debug> + Clone>(items: I) {
    for n in (0..18).chain([32, 256, usize::MAX]) {
        let all: Vec<_> = items.clone().collect();
        let mut rest = items.clone();
        assert_eq!(rest.nth(n).as_ref(), all.get(n));
        assert_eq!(rest.collect::<Vec<_>>(), all.get(n.saturating_add(1)..).unwrap_or_default());
    }
}

#[test]
fn nth_of_every_set_of_cells_and_of_directions() {
    for mask in 0..=u16::MAX {
        let grid = std::array::from_fn(|at| (mask >> at & 1) as u8);
        check_nth(Board::from_exponents(grid).unwrap().empty_cells());
    }
    (0..16).for_each(|bits| check_nth(DirectionSet::from_bits(bits).unwrap().iter()));
}

#[test]
fn bad_text_says_what_and_where() {
    for (text, expected) in [
        ("", "expected 4 rows, found 0"),
        ("2 0 2 4", "found one line of 4"),
        ("2 0 2 / 4 2 2 2 0 / 0 0 0 0 / 0 0 0 0", "row 0 (from 0): expected 4 cells, found 3"),
        ("0 0 0 0 / 2 O 2 4 / 0 0 0 0 / 0 0 0 0", "row 1, column 1 (from 0): expected 0 or a tile"),
        ("0 0 0 0 / 0 0 0 0 / 0 0 0 0 / 0 0 0 4294967296", "found \"4294967296\""),
        ("0 0 0 0 / 0 0 0 0 / 65536 0 0 0 / 0 0 0 0", "row 2, column 0 (from 0): tile 65536"),
    ] {
        let message = text.parse::<Board>().unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn views_share_memory_and_find_every_bad_byte() {
    let bits = [1, 2, 3];
    assert_eq!(view::boards(&bits), bits.map(Board::from_bits));
    assert!(std::ptr::eq(view::bits(view::boards(&bits)), &bits[..]));
    assert_eq!(view::direction_bits(&[DirectionSet::ALL]), [15]);

    let mut bytes = [3; 16 * 19];
    view::wide_boards_mut(&mut bytes).unwrap()[1] = WideBoard::EMPTY;
    assert_eq!(bytes[15..18], [3, 0, 0]);
    assert!(std::ptr::eq(view::exponents(view::wide_boards(&bytes).unwrap()), &bytes[..]));
    assert!(view::wide_boards(&bytes[1..]).unwrap_err().to_string().contains("303 bytes"));
    for at in 0..bytes.len() {
        let mut bytes = bytes;
        bytes[at] = 4;
        let message = view::directions(&bytes).unwrap_err().to_string();
        assert!(message.starts_with(&format!("direction {at} is 4")), "{message}");
        bytes[at] = 32;
        let message = view::wide_boards_mut(&mut bytes).unwrap_err().to_string();
        let place = format!("board {}, row {}, column {}", at / 16, at / 4 % 4, at % 4);
        assert!(message.starts_with(&place), "{message}");
    }
}
