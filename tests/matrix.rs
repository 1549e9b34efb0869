//! The call on a matrix, with every type that it takes.

mod support;

use std::{borrow::Cow, fmt::Debug};
use support::{oracle, random};
use tilt2048::{Cell, Direction, Error, WideBoard, tilt};

#[test]
fn the_matrix_call_agrees_and_keeps_the_sum() {
    let sum = |tiles: [[u32; 4]; 4]| tiles.into_iter().flatten().map(u64::from).sum::<u64>();
    let mut rng = random::seeded(2);
    for _ in 0..20_000 {
        let grid = random::grid(&mut rng, 31);
        let before = oracle::tiles(grid);
        for dir in Direction::ALL {
            let expected = oracle::checked_tilt(grid, dir as usize, 31);
            let after = tilt(before, dir.name()).ok();
            assert_eq!(after, expected.map(|(grid, _)| oracle::tiles(grid)));
            let capped = WideBoard::from_tiles(before).unwrap().tilt_capped(dir).to_tiles();
            assert_eq!(sum(after.unwrap_or(capped)), sum(before));
        }
    }
}

#[test]
fn the_matrix_call_finds_a_bad_value_in_every_cell() {
    for (cell, dir) in Cell::all().flat_map(|cell| Direction::ALL.map(|dir| (cell, dir))) {
        for value in [1, 3, 6, 3 << 30, (1 << 31) + 1, u32::MAX] {
            let mut tiles = [[4; 4]; 4];
            tiles[cell.row()][cell.col()] = value;
            let result = tilt(tiles, dir.name());
            assert!(matches!(result, Err(Error::Tile(error)) if error.cell() == cell));
        }
    }
}

#[test]
fn the_matrix_call_says_what_and_where() {
    let message = |row: [u32; 4], dir: &str| {
        tilt([[0; 4], [0; 4], row, [0; 4]], dir).unwrap_err().to_string()
    };
    assert!(message([0, 3, 0, 0], "up").starts_with("row 2, column 1 (from 0): 3 is not a tile"));
    assert!(message([0, 0, 0, 1], "up").starts_with("row 2, column 3 (from 0): 1 is not a tile"));
    assert!(message([0; 4], "le\x1bft").starts_with(r#"unknown direction "le\u{1b}ft": expected"#));
    assert!(message([0; 4], &"é".repeat(99)).contains("éé\"..."));
    let overflow = message([1 << 31, 0, 1 << 31, 2], " RIGHT\n");
    assert!(overflow.contains("right would merge the 2147483648 at row 2, column 2"), "{overflow}");
}

fn converted<T: TryFrom<u32, Error: Debug>>(tiles: [[u32; 4]; 4]) -> [[T; 4]; 4] {
    tiles.map(|row| row.map(|tile| tile.try_into().unwrap()))
}

/// Makes the tests of each integer type, whose largest tile has the exponent `$top`.
macro_rules! integer_types {
    ($($tile:ident: $top:literal),*) => {$(mod $tile {
        use super::*;

        #[test]
        fn arrays_and_vecs_follow_the_oracle() {
            let mut rng = random::seeded($top);
            for dir in Direction::ALL.repeat(500) {
                let grid = random::grid(&mut rng, $top);
                let before = converted::<$tile>(oracle::tiles(grid));
                let expected = oracle::checked_tilt(grid, dir as usize, $top);
                let expected = expected.map(|(grid, _)| converted(oracle::tiles(grid)));
                let result = tilt(before, dir);
                assert_eq!(result.ok(), expected);

                let mut borrowed: Vec<Vec<$tile>> = before.map(Vec::from).into();
                assert_eq!(tilt(&mut borrowed, dir).err(), result.err());
                assert_eq!(borrowed, expected.unwrap_or(before));
                if let Err(Error::Overflow(overflow)) = result {
                    assert_eq!((grid[overflow.cell().index()], overflow.tile()), ($top, 1 << $top));
                }
            }
        }

        #[test]
        fn every_number_near_a_power_of_two_is_a_tile_or_is_named() {
            let powers = (0..$tile::BITS).map(|bit| (1 as $tile) << bit);
            let near = |power: $tile| [power, power | 2, !power, power.wrapping_neg()];
            for (value, cell) in powers.flat_map(near).zip(Cell::all().collect::<Vec<_>>().repeat(32)) {
                let mut before = [[0; 4]; 4];
                before[cell.row()][cell.col()] = value;
                let mut board = before;
                let is_tile = (1..=$top).any(|exponent| value == 1 << exponent);
                match tilt(&mut board, "left") {
                    Ok(_) => assert!(is_tile && board[cell.row()][0] == value, "{value}"),
                    Err(error) => {
                        assert!(error.to_string().starts_with(&format!("{cell} (from 0): {value} is ")));
                        assert!(!is_tile && board == before, "{value}");
                    }
                }
            }
        }
    })*};
}
integer_types!(i8: 6, u8: 7, i16: 14, u16: 15, i32: 30, u32: 31, i64: 31, u64: 31);
integer_types!(i128: 31, u128: 31, isize: 31, usize: 31);

#[test]
fn shapes_and_ranges_say_what_and_where() {
    let message = |board: Vec<Vec<i64>>| tilt(board, "left").unwrap_err().to_string();
    let with_row = |row: &[i64]| message(vec![vec![2; 4], vec![0; 4], row.into(), vec![0; 4]]);
    assert_eq!(message(vec![]), "expected 4 rows, found 0");
    assert_eq!(message(vec![vec![0; 4]; 5]), "expected 4 rows, found 5");
    assert_eq!(with_row(&[0; 3]), "row 2 (from 0): expected 4 cells, found 3");
    assert_eq!(with_row(&[0; 5]), "row 2 (from 0): expected 4 cells, found 5");
    assert!(with_row(&[0, -2, 0, 0]).starts_with("row 2, column 1 (from 0): -2 is negative"));
    assert!(with_row(&[0, 0, 0, 1 << 32]).contains("column 3 (from 0): 4294967296 is too large"));

    let overflow = tilt([[0, 32768u16, 0, 32768]; 4], "right").unwrap_err().to_string();
    assert!(overflow.contains("the 32768 at row 0, column 3 (from 0) into 65536"), "{overflow}");
}

#[test]
#[allow(clippy::needless_borrows_for_generic_args)]
fn a_direction_comes_in_any_usual_form() {
    let (board, name) = ([[0, 2, 0, 2]; 4], String::from("Left"));
    let results = [
        tilt(board, Direction::Left),
        tilt(board, &Direction::Left),
        tilt(board, &name),
        tilt(board, &mut name.clone()),
        tilt(board, &Cow::from("left")),
        tilt(board, &"left"),
        tilt(board, name),
    ];
    assert_eq!(results, [Ok([[4, 0, 0, 0]; 4]); 7]);
}
