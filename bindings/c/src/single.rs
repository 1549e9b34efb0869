//! The C functions for one board. An output may overlap its input in any way.

use crate::arguments::{Array, direction};
use crate::single_calls::{answer, answer_by_direction, answer_wide};
use tilt2048::{Board, WideBoard};

/// Tilts a matrix of 16 tile values, row by row, into `out[16]`. Exact for every tile up to 2^31.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilt2048_tilt_matrix(board: *const u32, dir: u8, out: *mut u32) -> i32 {
    // SAFETY: the crate's contract.
    unsafe {
        answer(out, || {
            let (dir, tiles) = (direction(dir)?, Array::new(board, 1)?.get()[0]);
            Ok(WideBoard::from_tiles(tiles)?.tilt(dir)?.to_tiles())
        })
    }
}

/// Tilts a packed board.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilt2048_tilt(board: u64, dir: u8, out: *mut u64) -> i32 {
    // SAFETY: the crate's contract.
    unsafe {
        answer_by_direction(
            dir,
            out,
            #[inline(always)]
            |dir| Ok(Board::from_bits(board).tilt(dir)?),
        )
    }
}

/// `tilt2048_tilt` under the capped rule.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilt2048_tilt_capped(board: u64, dir: u8, out: *mut u64) -> i32 {
    // SAFETY: the crate's contract.
    unsafe {
        answer_by_direction(
            dir,
            out,
            #[inline(always)]
            |dir| Ok(Board::from_bits(board).tilt_capped(dir)),
        )
    }
}

/// All four tilts into `out[4]`: up, down, left, right.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilt2048_tilt_all(board: u64, out: *mut u64) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { answer(out, || Ok(Board::from_bits(board).tilt_all()?)) }
}

/// `tilt2048_tilt_all` under the capped rule.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilt2048_tilt_all_capped(board: u64, out: *mut u64) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { answer(out, || Ok(Board::from_bits(board).tilt_all_capped())) }
}

/// Only the tiles that the tilt makes, where they end up.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilt2048_merged_tiles(board: u64, dir: u8, out: *mut u64) -> i32 {
    // SAFETY: the crate's contract.
    unsafe {
        answer_by_direction(
            dir,
            out,
            #[inline(always)]
            |dir| Ok(Board::from_bits(board).merged_tiles(dir)?),
        )
    }
}

/// `tilt2048_merged_tiles` under the capped rule.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilt2048_merged_tiles_capped(board: u64, dir: u8, out: *mut u64) -> i32 {
    // SAFETY: the crate's contract.
    unsafe {
        answer_by_direction(
            dir,
            out,
            #[inline(always)]
            |dir| Ok(Board::from_bits(board).merged_tiles_capped(dir)),
        )
    }
}

/// Has bit `1 << dir` set for each legal move. A move that overflows is legal.
#[unsafe(no_mangle)]
pub extern "C" fn tilt2048_legal_moves(board: u64) -> u8 {
    Board::from_bits(board).legal_moves().bits()
}

/// `tilt2048_legal_moves` under the capped rule.
#[unsafe(no_mangle)]
pub extern "C" fn tilt2048_legal_moves_capped(board: u64) -> u8 {
    Board::from_bits(board).legal_moves_capped().bits()
}

/// The least of the board's eight symmetric images.
#[unsafe(no_mangle)]
pub extern "C" fn tilt2048_canonical(board: u64) -> u64 {
    Board::from_bits(board).canonical().to_bits()
}

/// `tilt2048_tilt` for the wide `board[16]`, into `out[16]`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilt2048_wide_tilt(board: *const u8, dir: u8, out: *mut u8) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { answer_wide(board, out, |board| Ok(board.tilt(direction(dir)?)?)) }
}

/// `tilt2048_tilt_capped` for the wide `board[16]`, into `out[16]`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilt2048_wide_tilt_capped(board: *const u8, dir: u8, out: *mut u8) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { answer_wide(board, out, |board| Ok(board.tilt_capped(direction(dir)?))) }
}

/// `tilt2048_tilt_all` for the wide `board[16]`, into `out[64]`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilt2048_wide_tilt_all(board: *const u8, out: *mut u8) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { answer_wide(board, out, |board| Ok(board.tilt_all()?)) }
}

/// `tilt2048_tilt_all_capped` for the wide `board[16]`, into `out[64]`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilt2048_wide_tilt_all_capped(board: *const u8, out: *mut u8) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { answer_wide(board, out, |board| Ok(board.tilt_all_capped())) }
}

/// `tilt2048_merged_tiles` for the wide `board[16]`, into `out[16]`.
#[unsafe(no_mangle)]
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
pub unsafe extern "C" fn tilt2048_wide_merged_tiles_capped(
    board: *const u8,
    dir: u8,
    out: *mut u8,
) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { answer_wide(board, out, |board| Ok(board.merged_tiles_capped(direction(dir)?))) }
}

/// `tilt2048_legal_moves` for the wide `board[16]`, into `*out`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilt2048_wide_legal_moves(board: *const u8, out: *mut u8) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { answer_wide(board, out, |board| Ok(board.legal_moves())) }
}

/// `tilt2048_legal_moves_capped` for the wide `board[16]`, into `*out`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilt2048_wide_legal_moves_capped(board: *const u8, out: *mut u8) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { answer_wide(board, out, |board| Ok(board.legal_moves_capped())) }
}

/// `tilt2048_canonical` for the wide `board[16]`, into `out[16]`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilt2048_wide_canonical(board: *const u8, out: *mut u8) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { answer_wide(board, out, |board| Ok(board.canonical())) }
}
