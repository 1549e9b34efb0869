//! The directions that change a board.

use crate::arguments::CBoard;
use crate::batch_calls::{capped, convert, exact};
use crate::single_calls::answer_wide;
use tilt2048::{Backend, Board, DirectionSet, WideBoard};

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

/// `tilt2048_legal_moves` for the wide `board[16]`, into `*out`.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn tilt2048_wide_legal_moves(board: *const u8, out: *mut u8) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { answer_wide(board, out, |board| Ok(board.legal_moves())) }
}

/// `tilt2048_legal_moves_capped` for the wide `board[16]`, into `*out`.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn tilt2048_wide_legal_moves_capped(board: *const u8, out: *mut u8) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { answer_wide(board, out, |board| Ok(board.legal_moves_capped())) }
}

/// Writes a byte for each board, with bit `1 << dir` set for each legal move.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn tilt2048_batch_legal_moves(
    boards: *const u64,
    len: usize,
    out: *mut u8,
) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { batch_legal_moves::<Board>(exact(), boards, len, out) }
}

/// `tilt2048_batch_legal_moves` under the capped rule.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn tilt2048_batch_legal_moves_capped(
    boards: *const u64,
    len: usize,
    out: *mut u8,
) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { batch_legal_moves::<Board>(capped(), boards, len, out) }
}

/// `tilt2048_batch_legal_moves` for wide boards, 16 bytes each.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn tilt2048_wide_batch_legal_moves(
    boards: *const u8,
    len: usize,
    out: *mut u8,
) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { batch_legal_moves::<WideBoard>(exact(), boards, len, out) }
}

/// `tilt2048_batch_legal_moves_capped` for wide boards, 16 bytes each.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn tilt2048_wide_batch_legal_moves_capped(
    boards: *const u8,
    len: usize,
    out: *mut u8,
) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { batch_legal_moves::<WideBoard>(capped(), boards, len, out) }
}

unsafe fn batch_legal_moves<B: CBoard>(
    on: Backend,
    boards: *const B::Raw,
    len: usize,
    out: *mut u8,
) -> i32 {
    // SAFETY: the crate's contract.
    unsafe {
        convert::<B, DirectionSet, _>(boards, len, out, |boards, out| on.legal_moves(boards, out))
    }
}
