//! Seeded inputs for the benchmarks.

use super::baseline::Baseline;
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::SliceRandom};
use tilt2048::{Board, Direction, WideBoard};

/// Positions from whole games by a shallow search, shuffled so that no predictor learns them.
pub fn played(mover: &Baseline, count: usize) -> Vec<u64> {
    let mut rng = StdRng::seed_from_u64(2048);
    let mut positions = Vec::with_capacity(count);
    let mut board = place_tile(0, &mut rng);
    while positions.len() < count {
        board = place_tile(board, &mut rng);
        positions.push(board);
        board = moves(mover, board)
            .max_by_key(|&next| outlook(mover, next))
            .unwrap_or_else(|| place_tile(0, &mut rng));
    }
    positions.shuffle(&mut rng);
    positions
}

/// Every cell uniform over the 16 exponents.
pub fn uniform(count: usize) -> Vec<u64> {
    let mut rng = StdRng::seed_from_u64(4096);
    (0..count).map(|_| rng.random()).collect()
}

/// `boards` with every tile above 8 turned into 32768, as a tablebase masks its large tiles.
pub fn masked(boards: &[u64]) -> Vec<u64> {
    let mask =
        |board: u64, shift: u32| if board >> shift & 15 > 3 { board | 15 << shift } else { board };
    boards.iter().map(|&board| (0..64u32).step_by(4).fold(board, mask)).collect()
}

/// `boards` with a largest tile of each turned into 32768, as late in a very good game.
pub fn with_one_top_tile(boards: &[u64]) -> Vec<u64> {
    let largest = |board: u64| (0..64u32).step_by(4).max_by_key(|shift| board >> shift & 15);
    boards.iter().map(|&board| board | 15 << largest(board).unwrap()).collect()
}

/// `boards` with every tile multiplied by 32768, so that none fits a packed board.
pub fn enlarged(boards: &[u64]) -> Vec<WideBoard> {
    let enlarge = |exponent| if exponent == 0 { 0 } else { exponent + 15 };
    let wide =
        |&bits| WideBoard::from_exponents(Board::from_bits(bits).to_exponents().map(enlarge));
    boards.iter().map(|bits| wide(bits).unwrap()).collect()
}

pub fn directions(count: usize) -> Vec<Direction> {
    let mut rng = StdRng::seed_from_u64(8192);
    (0..count).map(|_| Direction::ALL[rng.random_range(0..4)]).collect()
}

pub fn distinct_rows(boards: &[u64]) -> usize {
    let rows = boards.iter().flat_map(|board| [0, 16, 32, 48].map(|shift| (board >> shift) as u16));
    rows.collect::<std::collections::HashSet<_>>().len()
}

fn moves(mover: &Baseline, board: u64) -> impl Iterator<Item = u64> {
    mover.tilt_all(board).into_iter().filter(move |&next| next != board)
}

fn empty_shifts(board: u64) -> impl Iterator<Item = u32> {
    (0..64).step_by(4).filter(move |shift| board >> shift & 15 == 0)
}

fn place_tile(board: u64, rng: &mut StdRng) -> u64 {
    let empty: Vec<u32> = empty_shifts(board).collect();
    let exponent = if rng.random_bool(0.1) { 2 } else { 1 };
    board | exponent << empty[rng.random_range(0..empty.len())]
}

/// The mean, over the places of a new 2, of the best next move's tidiness.
fn outlook(mover: &Baseline, board: u64) -> i64 {
    const LOST: i64 = -1 << 30;
    let best = |shift: u32| moves(mover, board | 1 << shift).map(tidiness).max().unwrap_or(LOST);
    empty_shifts(board).map(best).sum::<i64>() / empty_shifts(board).count() as i64
}

/// Higher for few tiles, and for lines that rise or fall steadily.
fn tidiness(board: u64) -> i64 {
    let weight = |cell: usize| ((board >> (4 * cell) & 15) as i64).pow(2);
    let disorder = |first: usize, step: usize| {
        let rises = [0, 1, 2].map(|i| weight(first + (i + 1) * step) - weight(first + i * step));
        let total = |sign: i64| rises.iter().map(|rise| (sign * rise).max(0)).sum::<i64>();
        total(1).min(total(-1))
    };
    let lines: i64 = (0..4).map(|i| disorder(4 * i, 1) + disorder(i, 4)).sum();
    30 * empty_shifts(board).count() as i64 - lines - (0..16).map(weight).sum::<i64>()
}
