//! The C functions for arrays of boards. `len` always counts boards.

use crate::batch_calls::{self as calls, capped, exact};
use tilt2048::{Board, WideBoard};

/// Tilts `len` packed boards in one direction. `out` may be `boards`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilt2048_batch_tilt(
    boards: *const u64,
    len: usize,
    dir: u8,
    out: *mut u64,
) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { calls::tilt::<Board>(exact(), boards, len, dir, out) }
}

/// `tilt2048_batch_tilt` under the capped rule.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilt2048_batch_tilt_capped(
    boards: *const u64,
    len: usize,
    dir: u8,
    out: *mut u64,
) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { calls::tilt::<Board>(capped(), boards, len, dir, out) }
}

/// Tilts board `i` in direction `dirs[i]`. `out` may be `boards`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilt2048_batch_tilt_each(
    boards: *const u64,
    len: usize,
    dirs: *const u8,
    out: *mut u64,
) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { calls::tilt_each::<Board>(exact(), boards, len, dirs, out) }
}

/// `tilt2048_batch_tilt_each` under the capped rule.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilt2048_batch_tilt_each_capped(
    boards: *const u64,
    len: usize,
    dirs: *const u8,
    out: *mut u64,
) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { calls::tilt_each::<Board>(capped(), boards, len, dirs, out) }
}

/// `tilt2048_batch_tilt_each`, which also writes the tiles that each tilt makes to `merged`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilt2048_batch_tilt_each_with_merged(
    boards: *const u64,
    len: usize,
    dirs: *const u8,
    out: *mut u64,
    merged: *mut u64,
) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { calls::tilt_each_with_merged::<Board>(exact(), boards, len, dirs, out, merged) }
}

/// `tilt2048_batch_tilt_each_with_merged` under the capped rule.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilt2048_batch_tilt_each_with_merged_capped(
    boards: *const u64,
    len: usize,
    dirs: *const u8,
    out: *mut u64,
    merged: *mut u64,
) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { calls::tilt_each_with_merged::<Board>(capped(), boards, len, dirs, out, merged) }
}

/// Writes `4 * len` boards: up, down, left and right for each.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilt2048_batch_tilt_all(
    boards: *const u64,
    len: usize,
    out: *mut u64,
) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { calls::tilt_all::<Board>(exact(), boards, len, out) }
}

/// `tilt2048_batch_tilt_all` under the capped rule.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilt2048_batch_tilt_all_capped(
    boards: *const u64,
    len: usize,
    out: *mut u64,
) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { calls::tilt_all::<Board>(capped(), boards, len, out) }
}

/// Writes a byte for each board, with bit `1 << dir` set for each legal move.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilt2048_batch_legal_moves(
    boards: *const u64,
    len: usize,
    out: *mut u8,
) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { calls::legal_moves::<Board>(exact(), boards, len, out) }
}

/// `tilt2048_batch_legal_moves` under the capped rule.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilt2048_batch_legal_moves_capped(
    boards: *const u64,
    len: usize,
    out: *mut u8,
) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { calls::legal_moves::<Board>(capped(), boards, len, out) }
}

/// The least symmetric image of each board. `out` may be `boards`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilt2048_batch_canonical(
    boards: *const u64,
    len: usize,
    out: *mut u64,
) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { calls::canonical::<Board>(boards, len, out) }
}

/// `tilt2048_batch_tilt` for wide boards, 16 bytes each.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilt2048_wide_batch_tilt(
    boards: *const u8,
    len: usize,
    dir: u8,
    out: *mut u8,
) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { calls::tilt::<WideBoard>(exact(), boards, len, dir, out) }
}

/// `tilt2048_batch_tilt_capped` for wide boards, 16 bytes each.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilt2048_wide_batch_tilt_capped(
    boards: *const u8,
    len: usize,
    dir: u8,
    out: *mut u8,
) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { calls::tilt::<WideBoard>(capped(), boards, len, dir, out) }
}

/// `tilt2048_batch_tilt_each` for wide boards, 16 bytes each.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilt2048_wide_batch_tilt_each(
    boards: *const u8,
    len: usize,
    dirs: *const u8,
    out: *mut u8,
) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { calls::tilt_each::<WideBoard>(exact(), boards, len, dirs, out) }
}

/// `tilt2048_batch_tilt_each_capped` for wide boards, 16 bytes each.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilt2048_wide_batch_tilt_each_capped(
    boards: *const u8,
    len: usize,
    dirs: *const u8,
    out: *mut u8,
) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { calls::tilt_each::<WideBoard>(capped(), boards, len, dirs, out) }
}

/// `tilt2048_batch_tilt_each_with_merged` for wide boards, 16 bytes each.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilt2048_wide_batch_tilt_each_with_merged(
    boards: *const u8,
    len: usize,
    dirs: *const u8,
    out: *mut u8,
    merged: *mut u8,
) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { calls::tilt_each_with_merged::<WideBoard>(exact(), boards, len, dirs, out, merged) }
}

/// `tilt2048_batch_tilt_each_with_merged_capped` for wide boards, 16 bytes each.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilt2048_wide_batch_tilt_each_with_merged_capped(
    boards: *const u8,
    len: usize,
    dirs: *const u8,
    out: *mut u8,
    merged: *mut u8,
) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { calls::tilt_each_with_merged::<WideBoard>(capped(), boards, len, dirs, out, merged) }
}

/// `tilt2048_batch_tilt_all` for wide boards, 16 bytes each.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilt2048_wide_batch_tilt_all(
    boards: *const u8,
    len: usize,
    out: *mut u8,
) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { calls::tilt_all::<WideBoard>(exact(), boards, len, out) }
}

/// `tilt2048_batch_tilt_all_capped` for wide boards, 16 bytes each.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilt2048_wide_batch_tilt_all_capped(
    boards: *const u8,
    len: usize,
    out: *mut u8,
) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { calls::tilt_all::<WideBoard>(capped(), boards, len, out) }
}

/// `tilt2048_batch_legal_moves` for wide boards, 16 bytes each.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilt2048_wide_batch_legal_moves(
    boards: *const u8,
    len: usize,
    out: *mut u8,
) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { calls::legal_moves::<WideBoard>(exact(), boards, len, out) }
}

/// `tilt2048_batch_legal_moves_capped` for wide boards, 16 bytes each.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilt2048_wide_batch_legal_moves_capped(
    boards: *const u8,
    len: usize,
    out: *mut u8,
) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { calls::legal_moves::<WideBoard>(capped(), boards, len, out) }
}

/// `tilt2048_batch_canonical` for wide boards, 16 bytes each.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilt2048_wide_batch_canonical(
    boards: *const u8,
    len: usize,
    out: *mut u8,
) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { calls::canonical::<WideBoard>(boards, len, out) }
}

/// Packs `len` wide boards.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilt2048_batch_pack(boards: *const u8, len: usize, out: *mut u64) -> i32 {
    // SAFETY: the crate's contract.
    unsafe {
        calls::convert::<WideBoard, Board, _>(boards, len, out, |boards, out| {
            exact().pack(boards, out)
        })
    }
}

/// Widens `len` packed boards into `16 * len` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilt2048_batch_unpack(
    boards: *const u64,
    len: usize,
    out: *mut u8,
) -> i32 {
    // SAFETY: the crate's contract.
    unsafe {
        calls::convert::<Board, WideBoard, _>(boards, len, out, |boards, out| {
            exact().unpack(boards, out)
        })
    }
}
