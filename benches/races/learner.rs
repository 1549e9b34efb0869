//! `examples/afterstates.rs` against a classic table that holds each row's score.

#[allow(dead_code, reason = "its `main`")]
#[path = "../../examples/afterstates.rs"]
mod example;

use super::Inputs;
use harness::baseline::{column, line, transpose};
use harness::race::{Race, one_at_a_time};
use tilt2048::{Board, Direction, view};

/// A row after a tilt left, after one right, and the score of either.
#[derive(Clone, Copy)]
struct Scored {
    both: u32,
    score: u32,
}

/// Four boards, and then the four rewards in two more words.
type Answer = [u64; 6];

fn scored_rows() -> Box<[Scored; 65536]> {
    let scored = |row: u64| {
        let made = Board::from_bits(row).merged_tiles_capped(Direction::Left);
        Scored { both: Board::row_table()[row as usize], score: made.to_tiles()[0].iter().sum() }
    };
    (0..65536).map(scored).collect::<Vec<_>>().try_into().ok().unwrap()
}

/// The baseline's all four, with the score in the same entry.
#[inline(always)]
fn classic(table: &[Scored; 65536], board: u64) -> Answer {
    let axis = |[a, b, c, d]: [usize; 4]| {
        let [a, b, c, d] = [table[a], table[b], table[c], table[d]];
        let even = u64::from(a.both) | u64::from(c.both) << 32;
        let odd = u64::from(b.both) | u64::from(d.both) << 32;
        let swap = (even >> 16 ^ odd) & 0x0000_FFFF_0000_FFFF;
        (even ^ swap << 16, odd ^ swap, a.score + b.score + c.score + d.score)
    };
    let (up, down, vertical) = axis([0, 1, 2, 3].map(|at| column(board, at)));
    let (left, right, horizontal) = axis([0, 1, 2, 3].map(|at| line(board, at)));
    answer(
        [transpose(up), transpose(down), left, right],
        [vertical, vertical, horizontal, horizontal],
    )
}

#[inline(always)]
fn answer([up, down, left, right]: [u64; 4], rewards: [u32; 4]) -> Answer {
    let two = |at: usize| u64::from(rewards[at]) | u64::from(rewards[at + 1]) << 32;
    [up, down, left, right, two(0), two(2)]
}

pub fn afterstates(inputs: &Inputs) -> Vec<Race<'_>> {
    let (bits, table, row_sums) = (&inputs.played, scored_rows(), example::row_sums());
    let mut race =
        Race::new("afterstates and rewards", bits.len(), size_of::<Answer>() * bits.len());
    race.enter("a table with scores", move |out| {
        one_at_a_time(bits, out, |&board| classic(&table, board))
    });
    race.enter("tilt2048", move |out| {
        one_at_a_time(view::boards(bits), out, |&board| {
            let (boards, rewards) = example::afterstates(board, &row_sums);
            answer(boards.map(Board::to_bits), rewards)
        })
    });
    vec![race]
}
