//! The tiles that one tilt makes.

use crate::arguments::direction;
use crate::single_calls::{answer, answer_wide};
use tilt2048::Board;

/// Only the tiles that the tilt makes, where they end up.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn tilt2048_merged_tiles(board: u64, dir: u8, out: *mut u64) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { answer(out, || Ok(Board::from_bits(board).merged_tiles(direction(dir)?)?)) }
}

/// `tilt2048_merged_tiles` under the capped rule.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn tilt2048_merged_tiles_capped(board: u64, dir: u8, out: *mut u64) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { answer(out, || Ok(Board::from_bits(board).merged_tiles_capped(direction(dir)?))) }
}

/// `tilt2048_merged_tiles` for the wide `board[16]`, into `out[16]`.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn tilt2048_wide_merged_tiles(
    board: *const u8,
    dir: u8,
    out: *mut u8,
) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { answer_wide(board, out, |board| Ok(board.merged_tiles(direction(dir)?)?)) }
}

/// `tilt2048_merged_tiles_capped` for the wide `board[16]`, into `out[16]`.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn tilt2048_wide_merged_tiles_capped(
    board: *const u8,
    dir: u8,
    out: *mut u8,
) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { answer_wide(board, out, |board| Ok(board.merged_tiles_capped(direction(dir)?))) }
}
