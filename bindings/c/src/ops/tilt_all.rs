//! All four tilts, with or without the tiles that they make.

use crate::arguments::{Array, CBoard};
use crate::batch_calls::{capped, convert, exact};
use crate::single_calls::{answer, answer_both, answer_wide};
use crate::status::guarded;
use tilt2048::{Backend, Board, WideBoard};

/// All four tilts into `out[4]`: up, down, left, right.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn tilt2048_tilt_all(board: u64, out: *mut u64) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { answer(out, || Ok(Board::from_bits(board).tilt_all()?)) }
}

/// `tilt2048_tilt_all` under the capped rule.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn tilt2048_tilt_all_capped(board: u64, out: *mut u64) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { answer(out, || Ok(Board::from_bits(board).tilt_all_capped())) }
}

/// `tilt2048_tilt_all` for the wide `board[16]`, into `out[64]`.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn tilt2048_wide_tilt_all(board: *const u8, out: *mut u8) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { answer_wide(board, out, |board| Ok(board.tilt_all()?)) }
}

/// `tilt2048_tilt_all_capped` for the wide `board[16]`, into `out[64]`.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn tilt2048_wide_tilt_all_capped(board: *const u8, out: *mut u8) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { answer_wide(board, out, |board| Ok(board.tilt_all_capped())) }
}

/// Writes `4 * len` boards: up, down, left and right for each.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn tilt2048_batch_tilt_all(
    boards: *const u64,
    len: usize,
    out: *mut u64,
) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { batch_tilt_all::<Board>(exact(), boards, len, out) }
}

/// `tilt2048_batch_tilt_all` under the capped rule.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn tilt2048_batch_tilt_all_capped(
    boards: *const u64,
    len: usize,
    out: *mut u64,
) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { batch_tilt_all::<Board>(capped(), boards, len, out) }
}

/// `tilt2048_batch_tilt_all` for wide boards, 16 bytes each.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn tilt2048_wide_batch_tilt_all(
    boards: *const u8,
    len: usize,
    out: *mut u8,
) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { batch_tilt_all::<WideBoard>(exact(), boards, len, out) }
}

/// `tilt2048_batch_tilt_all_capped` for wide boards, 16 bytes each.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn tilt2048_wide_batch_tilt_all_capped(
    boards: *const u8,
    len: usize,
    out: *mut u8,
) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { batch_tilt_all::<WideBoard>(capped(), boards, len, out) }
}

unsafe fn batch_tilt_all<B: CBoard>(
    on: Backend,
    boards: *const B::Raw,
    len: usize,
    out: *mut B::Raw,
) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { convert::<B, [B; 4], _>(boards, len, out, |boards, out| on.tilt_all(boards, out)) }
}

/// `tilt2048_tilt_all`, which also writes the tiles that each tilt makes to `merged[4]`.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn tilt2048_tilt_all_with_merged(
    board: u64,
    out: *mut u64,
    merged: *mut u64,
) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { answer_both(out, merged, || Ok(Board::from_bits(board).tilt_all_with_merged()?)) }
}

/// `tilt2048_tilt_all_with_merged` under the capped rule.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn tilt2048_tilt_all_with_merged_capped(
    board: u64,
    out: *mut u64,
    merged: *mut u64,
) -> i32 {
    // SAFETY: the crate's contract.
    unsafe {
        answer_both(out, merged, || Ok(Board::from_bits(board).tilt_all_with_merged_capped()))
    }
}

/// `tilt2048_batch_tilt_all`, which also writes `4 * len` boards of merged tiles to `merged`.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn tilt2048_batch_tilt_all_with_merged(
    boards: *const u64,
    len: usize,
    out: *mut u64,
    merged: *mut u64,
) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { batch_with_merged(exact(), boards, len, out, merged) }
}

/// `tilt2048_batch_tilt_all_with_merged` under the capped rule.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn tilt2048_batch_tilt_all_with_merged_capped(
    boards: *const u64,
    len: usize,
    out: *mut u64,
    merged: *mut u64,
) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { batch_with_merged(capped(), boards, len, out, merged) }
}

unsafe fn batch_with_merged(
    on: Backend,
    boards: *const u64,
    len: usize,
    out: *mut u64,
    merged: *mut u64,
) -> i32 {
    // SAFETY: the crate's contract, and each output is apart from every other array.
    guarded(|| unsafe {
        let boards = Board::checked(boards, len)?;
        let (out, merged) =
            (Array::<[Board; 4]>::new(out, len)?, Array::<[Board; 4]>::new(merged, len)?);
        out.check_apart(&boards)?;
        merged.check_apart(&boards)?;
        merged.check_apart(&out)?;
        Ok(on.tilt_all_with_merged(boards.get(), out.slots(), merged.slots())?)
    })
}
