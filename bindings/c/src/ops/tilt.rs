//! A tilt in one direction.

use crate::arguments::{Array, CBoard, direction};
use crate::batch_calls::{Boards, capped, exact, pair};
use crate::single_calls::{answer, answer_wide};
use crate::status::{TILT2048_OK, guarded};
use tilt2048::{Backend, Board, WideBoard};

/// Tilts a matrix of 16 tile values, row by row, into `out[16]`. Exact for every tile up to 2^31.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn tilt2048_tilt_matrix(board: *const u32, dir: u8, out: *mut u32) -> i32 {
    // SAFETY: the crate's contract.
    unsafe {
        answer(out, || {
            let dir = direction(dir)?;
            let tiles: [[u32; 4]; 4] = Array::new(board, 1)?.get()[0];
            Ok(tilt2048::tilt(tiles, dir)?)
        })
    }
}

/// Tilts a packed board.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn tilt2048_tilt(board: u64, dir: u8, out: *mut u64) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { answer(out, || Ok(Board::from_bits(board).tilt(direction(dir)?)?)) }
}

/// `tilt2048_tilt` under the capped rule.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn tilt2048_tilt_capped(board: u64, dir: u8, out: *mut u64) -> i32 {
    #[cold]
    #[inline(never)]
    unsafe extern "C" fn checked(board: u64, dir: u8, out: *mut u64) -> i32 {
        // SAFETY: the crate's contract.
        unsafe { answer(out, || Ok(Board::from_bits(board).tilt_capped(direction(dir)?))) }
    }
    // With the errors out of line, it saves fewer registers. That gains about 14%.
    // SAFETY: the crate's contract.
    unsafe {
        let (Ok(dir), false, true) = (direction(dir), out.is_null(), out.is_aligned()) else {
            return checked(board, dir, out);
        };
        out.write(Board::from_bits(board).tilt_capped(dir).to_bits());
    }
    TILT2048_OK
}

/// `tilt2048_tilt` for the wide `board[16]`, into `out[16]`.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn tilt2048_wide_tilt(board: *const u8, dir: u8, out: *mut u8) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { answer_wide(board, out, |board| Ok(board.tilt(direction(dir)?)?)) }
}

/// `tilt2048_tilt_capped` for the wide `board[16]`, into `out[16]`.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn tilt2048_wide_tilt_capped(board: *const u8, dir: u8, out: *mut u8) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { answer_wide(board, out, |board| Ok(board.tilt_capped(direction(dir)?))) }
}

/// Tilts `len` packed boards in one direction. `out` may be `boards`.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn tilt2048_batch_tilt(
    boards: *const u64,
    len: usize,
    dir: u8,
    out: *mut u64,
) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { batch_tilt::<Board>(exact(), boards, len, dir, out) }
}

/// `tilt2048_batch_tilt` under the capped rule.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn tilt2048_batch_tilt_capped(
    boards: *const u64,
    len: usize,
    dir: u8,
    out: *mut u64,
) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { batch_tilt::<Board>(capped(), boards, len, dir, out) }
}

/// `tilt2048_batch_tilt` for wide boards, 16 bytes each.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn tilt2048_wide_batch_tilt(
    boards: *const u8,
    len: usize,
    dir: u8,
    out: *mut u8,
) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { batch_tilt::<WideBoard>(exact(), boards, len, dir, out) }
}

/// `tilt2048_batch_tilt_capped` for wide boards, 16 bytes each.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn tilt2048_wide_batch_tilt_capped(
    boards: *const u8,
    len: usize,
    dir: u8,
    out: *mut u8,
) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { batch_tilt::<WideBoard>(capped(), boards, len, dir, out) }
}

unsafe fn batch_tilt<B: CBoard>(
    on: Backend,
    boards: *const B::Raw,
    len: usize,
    dir: u8,
    out: *mut B::Raw,
) -> i32 {
    guarded(|| {
        let dir = direction(dir)?;
        // SAFETY: the crate's contract.
        Ok(match unsafe { pair(B::checked(boards, len)?, Array::new(out, len)?)? } {
            Boards::InPlace(boards) => on.tilt_in_place(boards, dir),
            Boards::Separate(boards, out) => on.tilt(boards, dir, out),
        }?)
    })
}
