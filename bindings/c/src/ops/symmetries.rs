//! Turning and mirroring boards and directions.

use crate::arguments::{Array, CBoard, direction, symmetry};
use crate::batch_calls::{Boards, convert, exact, pair};
use crate::single_calls::answer;
use crate::status::guarded;
use tilt2048::{Board, WideBoard};

/// The symmetry that changes nothing.
pub const TILT2048_IDENTITY: u8 = 0;
/// Reverses each row.
pub const TILT2048_FLIP_LEFT_RIGHT: u8 = 1;
/// Reverses each column.
pub const TILT2048_FLIP_UP_DOWN: u8 = 2;
/// Turns by 180 degrees.
pub const TILT2048_HALF_TURN: u8 = 3;
/// Mirrors in the diagonal from the top left.
pub const TILT2048_TRANSPOSE: u8 = 4;
/// Turns by 90 degrees: the top row becomes the right column.
pub const TILT2048_CLOCKWISE: u8 = 5;
/// Turns by 90 degrees: the top row becomes the left column.
pub const TILT2048_ANTICLOCKWISE: u8 = 6;
/// Mirrors in the diagonal from the top right.
pub const TILT2048_ANTI_TRANSPOSE: u8 = 7;

/// The image of a packed board under the symmetry `by`.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn tilt2048_transformed(board: u64, by: u8, out: *mut u64) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { answer(out, || Ok(Board::from_bits(board).transformed(symmetry(by)?))) }
}

/// Where `dir` points once the board is transformed by the symmetry `by`.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn tilt2048_direction_transformed(dir: u8, by: u8, out: *mut u8) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { answer(out, || Ok(direction(dir)?.transformed(symmetry(by)?))) }
}

/// The symmetry that undoes `of`.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn tilt2048_symmetry_inverse(of: u8, out: *mut u8) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { answer(out, || Ok(symmetry(of)?.inverse())) }
}

/// All eight images into `out[8]`, in the order of the symmetries' numbers.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn tilt2048_images(board: u64, out: *mut u64) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { answer(out, || Ok(Board::from_bits(board).images())) }
}

/// Writes `8 * len` boards: the eight images of each.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn tilt2048_batch_images(
    boards: *const u64,
    len: usize,
    out: *mut u64,
) -> i32 {
    // SAFETY: the crate's contract.
    unsafe {
        convert::<Board, [Board; 8], _>(boards, len, out, |boards, out| exact().images(boards, out))
    }
}

/// `tilt2048_transformed` for each board. `out` may be `boards`.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn tilt2048_batch_transformed(
    boards: *const u64,
    len: usize,
    by: u8,
    out: *mut u64,
) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { batch_transformed::<Board>(boards, len, by, out) }
}

/// `tilt2048_batch_transformed` for wide boards, 16 bytes each.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn tilt2048_wide_batch_transformed(
    boards: *const u8,
    len: usize,
    by: u8,
    out: *mut u8,
) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { batch_transformed::<WideBoard>(boards, len, by, out) }
}

unsafe fn batch_transformed<B: CBoard>(
    boards: *const B::Raw,
    len: usize,
    by: u8,
    out: *mut B::Raw,
) -> i32 {
    guarded(|| {
        let by = symmetry(by)?;
        // SAFETY: the crate's contract.
        Ok(match unsafe { pair(B::checked(boards, len)?, Array::new(out, len)?)? } {
            Boards::InPlace(boards) => exact().transformed_in_place(boards, by),
            Boards::Separate(boards, out) => exact().transformed(boards, by, out),
        }?)
    })
}
