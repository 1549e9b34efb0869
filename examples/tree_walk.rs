//! Walks the game tree to a fixed depth, the way an expectimax search does, and counts its leaves.
//! One search serves both board types.
//!
//! `cargo run --release --example tree_walk`

use tilt2048::{AnyBoard, Board, ParseBoardError, WideBoard};

/// A position from the middle of a game.
pub const START: &str = "128 64 16 4 / 8 32 2 0 / 4 2 0 0 / 2 0 0 0";

/// The legal moves at the last of `depth` turns. The mover is an argument so that the benchmarks
/// can race others through the same walk.
pub fn count_leaves<B: AnyBoard>(board: B, depth: u32, tilt_all: &impl Fn(B) -> [B; 4]) -> u64 {
    let mut leaves = 0;
    for moved in tilt_all(board) {
        if depth <= 1 {
            leaves += u64::from(moved != board);
        } else if moved != board {
            for cell in moved.empty_cells() {
                for exponent in [1, 2] {
                    let next = moved.with_exponent(cell, exponent).expect("2 and 4 fit");
                    leaves += count_leaves(next, depth - 1, tilt_all);
                }
            }
        }
    }
    leaves
}

fn report<B: AnyBoard>(start: &str) -> Result<(), ParseBoardError> {
    let board: B = start.parse()?;
    println!("{board}\n");
    for depth in 1..=5 {
        println!("depth {depth}: {} leaves", count_leaves(board, depth, &B::tilt_all_capped));
    }
    Ok(())
}

fn main() -> Result<(), ParseBoardError> {
    report::<Board>(START)?;
    println!();
    report::<WideBoard>("65536 32768 16 4 / 8 32768 2 0 / 4 2 0 0 / 2 0 0 0")
}

#[test]
fn both_board_types_walk_the_same_tree() {
    let packed: Board = START.parse().unwrap();
    let leaves = count_leaves(packed, 3, &Board::tilt_all_capped);
    assert!(leaves > 100);
    assert_eq!(count_leaves(packed.into(), 3, &WideBoard::tilt_all_capped), leaves);
}
