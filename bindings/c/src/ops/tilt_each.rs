//! Each board of a batch in a direction of its own.

use crate::arguments::{Array, CBoard, directions};
use crate::batch_calls::{Boards, capped, exact, pair};
use crate::status::guarded;
use tilt2048::{Backend, Board, WideBoard};

/// Tilts board `i` in direction `dirs[i]`. `out` may be `boards`.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn tilt2048_batch_tilt_each(
    boards: *const u64,
    len: usize,
    dirs: *const u8,
    out: *mut u64,
) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { batch_tilt_each::<Board>(exact(), boards, len, dirs, out) }
}

/// `tilt2048_batch_tilt_each` under the capped rule.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn tilt2048_batch_tilt_each_capped(
    boards: *const u64,
    len: usize,
    dirs: *const u8,
    out: *mut u64,
) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { batch_tilt_each::<Board>(capped(), boards, len, dirs, out) }
}

/// `tilt2048_batch_tilt_each` for wide boards, 16 bytes each.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn tilt2048_wide_batch_tilt_each(
    boards: *const u8,
    len: usize,
    dirs: *const u8,
    out: *mut u8,
) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { batch_tilt_each::<WideBoard>(exact(), boards, len, dirs, out) }
}

/// `tilt2048_batch_tilt_each_capped` for wide boards, 16 bytes each.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn tilt2048_wide_batch_tilt_each_capped(
    boards: *const u8,
    len: usize,
    dirs: *const u8,
    out: *mut u8,
) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { batch_tilt_each::<WideBoard>(capped(), boards, len, dirs, out) }
}

unsafe fn batch_tilt_each<B: CBoard>(
    on: Backend,
    boards: *const B::Raw,
    len: usize,
    dirs: *const u8,
    out: *mut B::Raw,
) -> i32 {
    // SAFETY: the crate's contract, and `out` is apart from `dirs`.
    guarded(|| unsafe {
        let (dirs, out) = (directions(dirs, len)?, Array::new(out, len)?);
        out.check_apart(&dirs)?;
        Ok(match pair(B::checked(boards, len)?, out)? {
            Boards::InPlace(boards) => on.tilt_each_in_place(boards, dirs.get()),
            Boards::Separate(boards, out) => on.tilt_each(boards, dirs.get(), out),
        }?)
    })
}

/// `tilt2048_batch_tilt_each`, which also writes the tiles that each tilt makes to `merged`.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn tilt2048_batch_tilt_each_with_merged(
    boards: *const u64,
    len: usize,
    dirs: *const u8,
    out: *mut u64,
    merged: *mut u64,
) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { batch_tilt_each_with_merged::<Board>(exact(), boards, len, dirs, out, merged) }
}

/// `tilt2048_batch_tilt_each_with_merged` under the capped rule.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn tilt2048_batch_tilt_each_with_merged_capped(
    boards: *const u64,
    len: usize,
    dirs: *const u8,
    out: *mut u64,
    merged: *mut u64,
) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { batch_tilt_each_with_merged::<Board>(capped(), boards, len, dirs, out, merged) }
}

/// `tilt2048_batch_tilt_each_with_merged` for wide boards, 16 bytes each.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn tilt2048_wide_batch_tilt_each_with_merged(
    boards: *const u8,
    len: usize,
    dirs: *const u8,
    out: *mut u8,
    merged: *mut u8,
) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { batch_tilt_each_with_merged::<WideBoard>(exact(), boards, len, dirs, out, merged) }
}

/// `tilt2048_batch_tilt_each_with_merged_capped` for wide boards, 16 bytes each.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn tilt2048_wide_batch_tilt_each_with_merged_capped(
    boards: *const u8,
    len: usize,
    dirs: *const u8,
    out: *mut u8,
    merged: *mut u8,
) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { batch_tilt_each_with_merged::<WideBoard>(capped(), boards, len, dirs, out, merged) }
}

unsafe fn batch_tilt_each_with_merged<B: CBoard>(
    on: Backend,
    boards: *const B::Raw,
    len: usize,
    dirs: *const u8,
    out: *mut B::Raw,
    merged: *mut B::Raw,
) -> i32 {
    // SAFETY: the crate's contract, and each output is apart from every other array.
    guarded(|| unsafe {
        let (boards, dirs) = (B::checked(boards, len)?, directions(dirs, len)?);
        let (out, merged) = (Array::<B>::new(out, len)?, Array::<B>::new(merged, len)?);
        out.check_apart(&dirs)?;
        merged.check_apart(&dirs)?;
        merged.check_apart(&boards)?;
        merged.check_apart(&out)?;
        match pair(boards, out)? {
            Boards::InPlace(boards) => {
                Ok(on.tilt_each_with_merged_in_place(boards, dirs.get(), merged.slots())?)
            }
            Boards::Separate(boards, out) => {
                Ok(on.tilt_each_with_merged(boards, dirs.get(), out, merged.slots())?)
            }
        }
    })
}
