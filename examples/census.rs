//! Counts the reachable 4x4 positions below a given tile, on all cores.
//!
//! `cargo run --release --example census -- 16`
//!
//! It starts from all boards with two tiles, each a 2 or a 4. It follows each move that changes the
//! board, then puts a 2 or a 4 in each empty cell. It counts the canonical boards that have a legal
//! move and do not hold the target tile.

use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use std::{env, process::ExitCode};
use tilt2048::{Board, DirectionSet, batch, batch::BatchError};

const CHUNK: usize = 4096;

fn main() -> ExitCode {
    let argument = env::args_os().nth(1).unwrap_or("8".into());
    let target = argument.to_str().and_then(|text| text.parse::<u32>().ok());
    let Some(target) = target.filter(|tile| tile.is_power_of_two() && (4..=32768).contains(tile))
    else {
        eprintln!("expected a tile from 4 to 32768, found {argument:?}");
        return ExitCode::from(2);
    };
    let style = ProgressStyle::with_template("{bar:40} tile sum {pos}/{len}, {msg} positions");
    let progress = ProgressBar::no_length().with_style(style.expect("the template is valid"));
    let count = census(target, &progress).expect("no tile reaches 32768, and lengths match");
    progress.finish_and_clear();
    println!("{count} positions below {target}");
    ExitCode::SUCCESS
}

/// A move keeps the sum of the tiles, and a new tile adds 2 or 4. So positions fall into layers by
/// their sum, and only three layers are in memory at a time.
fn census(target: u32, progress: &ProgressBar) -> Result<u64, BatchError> {
    let one_tile = |exponent| with_new_tile(&[Board::EMPTY], exponent);
    // The boards, after a move, of the layers 4 and 2 below the current sum.
    let (mut four_below, mut two_below) = (Vec::new(), Vec::new());
    let largest_sum = 16 * u64::from(target / 2);
    progress.set_length(largest_sum);

    let mut count = 0;
    for sum in (4..=largest_sum).step_by(2) {
        // The first tile stands in for a move, so that the second one makes the opening positions.
        match sum {
            4 => two_below.extend(one_tile(1)?),
            6 => two_below.extend(one_tile(2)?),
            _ => {}
        }
        let mut layer = with_new_tile(&two_below, 1)?;
        layer.extend(with_new_tile(&four_below, 2)?);
        if target == 4 {
            layer.retain(|board| board.max_tile() < target);
        }
        sort_and_dedup(&mut layer);

        count += count_alive(&layer)?;
        four_below = std::mem::replace(&mut two_below, after_moves(&layer, target)?);
        progress.set_position(sum);
        progress.set_message(count.to_string());
    }
    Ok(count)
}

fn count_alive(layer: &[Board]) -> Result<u64, BatchError> {
    let count = |chunk: &[Board]| {
        let legal = &mut [DirectionSet::EMPTY; CHUNK][..chunk.len()];
        batch::legal_moves(chunk, legal)?;
        Ok(legal.iter().filter(|moves| !moves.is_empty()).count() as u64)
    };
    layer.par_chunks(CHUNK).map(count).sum()
}

fn after_moves(layer: &[Board], target: u32) -> Result<Vec<Board>, BatchError> {
    distinct_successors(layer, |chunk| {
        let mut moved = vec![Board::EMPTY; 4 * chunk.len()];
        let count = batch::successors(chunk, &mut moved)?;
        moved.truncate(count);
        moved.retain(|board| board.max_tile() < target);
        Ok(moved)
    })
}

fn with_new_tile(boards: &[Board], exponent: u8) -> Result<Vec<Board>, BatchError> {
    distinct_successors(boards, |chunk| {
        let placed = chunk.iter().flat_map(|board| {
            board
                .empty_cells()
                .map(|cell| board.with_exponent(cell, exponent).expect("2 and 4 fit"))
        });
        Ok(placed.collect())
    })
}

/// The distinct canonical forms of what `expand` makes of each chunk.
fn distinct_successors(
    boards: &[Board],
    expand: impl Fn(&[Board]) -> Result<Vec<Board>, BatchError> + Sync,
) -> Result<Vec<Board>, BatchError> {
    let canonical = |chunk| {
        let mut successors = expand(chunk)?;
        batch::canonical_in_place(&mut successors)?;
        Ok(successors)
    };
    let parts: Vec<_> = boards.par_chunks(CHUNK).map(canonical).collect::<Result<_, _>>()?;
    let mut successors = parts.concat();
    sort_and_dedup(&mut successors);
    Ok(successors)
}

fn sort_and_dedup(boards: &mut Vec<Board>) {
    boards.par_sort_unstable();
    boards.dedup();
}

/// The figure is from the data of John Lees-Miller's `twenty48`.
#[test]
fn below_8_matches_the_published_count() {
    assert_eq!(census(8, &ProgressBar::hidden()), Ok(84_659));
}
