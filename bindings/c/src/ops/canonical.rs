//! The least of a board's images.

use crate::arguments::{Array, CBoard, symmetry};
use crate::batch_calls::{Boards, exact, pair};
use crate::single_calls::{answer, answer_both, answer_wide};
use crate::status::guarded;
use tilt2048::{Board, WideBoard};

/// The least of the board's eight symmetric images.
#[unsafe(no_mangle)]
pub extern "C" fn tilt2048_canonical(board: u64) -> u64 {
    Board::from_bits(board).canonical().to_bits()
}

/// `tilt2048_canonical` for the wide `board[16]`, into `out[16]`.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn tilt2048_wide_canonical(board: *const u8, out: *mut u8) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { answer_wide(board, out, |board| Ok(board.canonical())) }
}

/// The least symmetric image of each board. `out` may be `boards`.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn tilt2048_batch_canonical(
    boards: *const u64,
    len: usize,
    out: *mut u64,
) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { batch_canonical::<Board>(boards, len, out) }
}

/// `tilt2048_batch_canonical` for wide boards, 16 bytes each.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn tilt2048_wide_batch_canonical(
    boards: *const u8,
    len: usize,
    out: *mut u8,
) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { batch_canonical::<WideBoard>(boards, len, out) }
}

unsafe fn batch_canonical<B: CBoard>(boards: *const B::Raw, len: usize, out: *mut B::Raw) -> i32 {
    guarded(|| {
        // SAFETY: the crate's contract.
        Ok(match unsafe { pair(B::checked(boards, len)?, Array::new(out, len)?)? } {
            Boards::InPlace(boards) => exact().canonical_in_place(boards),
            Boards::Separate(boards, out) => exact().canonical(boards, out),
        }?)
    })
}

/// `tilt2048_canonical` into `*out`, and the first symmetry that gives it into `*symmetry`.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn tilt2048_canonical_with_symmetry(
    board: u64,
    out: *mut u64,
    symmetry: *mut u8,
) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { answer_both(out, symmetry, || Ok(Board::from_bits(board).canonical_with_symmetry())) }
}

/// The least board reached by applying the symmetry `under` any number of times, none included.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn tilt2048_canonical_under(board: u64, under: u8, out: *mut u64) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { answer(out, || Ok(Board::from_bits(board).canonical_under(symmetry(under)?))) }
}

/// `tilt2048_canonical_under` for each board. `out` may be `boards`.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn tilt2048_batch_canonical_under(
    boards: *const u64,
    len: usize,
    under: u8,
    out: *mut u64,
) -> i32 {
    guarded(|| {
        let under = symmetry(under)?;
        // SAFETY: the crate's contract.
        Ok(match unsafe { pair(Board::checked(boards, len)?, Array::new(out, len)?)? } {
            Boards::InPlace(boards) => exact().canonical_under_in_place(boards, under),
            Boards::Separate(boards, out) => exact().canonical_under(boards, under, out),
        }?)
    })
}
