//! Between wide and packed boards.

use crate::batch_calls::{convert, exact};
use tilt2048::{Board, WideBoard};

/// Packs `len` wide boards.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn tilt2048_batch_pack(boards: *const u8, len: usize, out: *mut u64) -> i32 {
    // SAFETY: the crate's contract.
    unsafe {
        convert::<WideBoard, Board, _>(boards, len, out, |boards, out| exact().pack(boards, out))
    }
}

/// Widens `len` packed boards into `16 * len` bytes.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn tilt2048_batch_unpack(
    boards: *const u64,
    len: usize,
    out: *mut u8,
) -> i32 {
    // SAFETY: the crate's contract.
    unsafe {
        convert::<Board, WideBoard, _>(boards, len, out, |boards, out| exact().unpack(boards, out))
    }
}
