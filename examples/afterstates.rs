//! The four afterstates of a position and their rewards, as an afterstate learner needs them.
//!
//! `cargo run --release --example afterstates`

use tilt2048::{Board, Direction, ParseBoardError};

/// For each packed row, the sum of its tiles.
pub type RowSums = [u32; 65536];

/// Builds the table, once at the start.
pub fn row_sums() -> Box<RowSums> {
    let sum = |row: u64| Board::from_bits(row).to_tiles()[0].iter().sum();
    (0..65536).map(sum).collect::<Vec<u32>>().try_into().expect("the length is right")
}

/// Up, down, left and right. Opposite tilts merge the same tiles, so each axis needs one sum.
#[inline(always)]
pub fn afterstates(position: Board, row_sums: &RowSums) -> ([Board; 4], [u32; 4]) {
    let (afterstates, [made_up, _, made_left, _]) = position.tilt_all_with_merged_capped();
    let reward = |made: Board| made.rows().iter().map(|&row| row_sums[usize::from(row)]).sum();
    let (vertical, horizontal) = (reward(made_up), reward(made_left));
    (afterstates, [vertical, vertical, horizontal, horizontal])
}

fn main() -> Result<(), ParseBoardError> {
    let position: Board = "2 2 4 4 / 2 0 0 0 / 0 0 0 0 / 0 0 0 0".parse()?;
    let (boards, rewards) = afterstates(position, &row_sums());
    for (dir, (board, reward)) in Direction::ALL.into_iter().zip(boards.into_iter().zip(rewards)) {
        println!("{dir} earns {reward}:\n{board}\n");
    }
    Ok(())
}

#[test]
fn each_reward_is_the_sum_of_its_own_merged_tiles() {
    let row_sums = row_sums();
    for row in 0..65536 {
        for position in [Board::from_bits(row), Board::from_bits(row << 16).transposed()] {
            let sum =
                |dir| position.merged_tiles_capped(dir).to_tiles().as_flattened().iter().sum();
            let expected = (position.tilt_all_capped(), Direction::ALL.map(sum));
            assert_eq!(afterstates(position, &row_sums), expected);
        }
    }
}
