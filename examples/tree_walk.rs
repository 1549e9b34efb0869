//! Walks the game tree to a fixed depth, the way an expectimax search does, and counts its leaves.
//!
//! `cargo run --release --example tree_walk`

use tilt2048::Board;

/// A position from the middle of a game.
pub const START: &str = "128 64 16 4 / 8 32 2 0 / 4 2 0 0 / 2 0 0 0";

/// The legal moves at the last of `depth` turns. The mover is an argument so that the benchmarks
/// can race others through the same walk.
pub fn count_leaves(board: Board, depth: u32, tilt_all: &impl Fn(Board) -> [Board; 4]) -> u64 {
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

fn main() -> Result<(), tilt2048::ParseBoardError> {
    let board: Board = START.parse()?;
    println!("{board}\n");
    for depth in 1..=5 {
        println!("depth {depth}: {} leaves", count_leaves(board, depth, &Board::tilt_all_capped));
    }
    Ok(())
}
