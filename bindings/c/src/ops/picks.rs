//! The empty cell, or the direction, that each of the caller's picks names.

use crate::arguments::{Array, CBoard, direction_sets};
use crate::status::guarded;
use tilt2048::{Backend, Board, Direction, WideBoard};

/// Writes the index of an empty cell of each board, or 16 if it is full. Of `count` empty cells in
/// reading order, a fraction picks number `fraction * count >> 16`.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn tilt2048_batch_pick_empty(
    boards: *const u64,
    len: usize,
    fractions_of_65536: *const u16,
    out: *mut u8,
) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { pick_empty::<Board>(boards, len, fractions_of_65536, out) }
}

/// `tilt2048_batch_pick_empty` for wide boards, 16 bytes each.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn tilt2048_wide_batch_pick_empty(
    boards: *const u8,
    len: usize,
    fractions_of_65536: *const u16,
    out: *mut u8,
) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { pick_empty::<WideBoard>(boards, len, fractions_of_65536, out) }
}

/// Writes the picked member of each set of legal moves, or TILT2048_UP for an empty set. A set
/// above 15 is TILT2048_BAD_DIRECTION.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn tilt2048_batch_pick_direction(
    sets: *const u8,
    len: usize,
    fractions_of_65536: *const u16,
    out: *mut u8,
) -> i32 {
    // SAFETY: the crate's contract, and `out` is apart from both inputs.
    guarded(|| unsafe {
        let sets = direction_sets(sets, len)?;
        let picks = Array::<u16>::new(fractions_of_65536, len)?;
        let out = Array::<Direction>::new(out, len)?;
        out.check_apart(&sets).and(out.check_apart(&picks))?;
        Ok(Backend::active().pick_direction(sets.get(), picks.get(), out.slots())?)
    })
}

unsafe fn pick_empty<B: CBoard>(
    boards: *const B::Raw,
    len: usize,
    picks: *const u16,
    out: *mut u8,
) -> i32 {
    // SAFETY: the crate's contract, and `out` is apart from both inputs.
    guarded(|| unsafe {
        let (boards, picks) = (B::checked(boards, len)?, Array::<u16>::new(picks, len)?);
        let out = Array::<u8>::new(out, len)?;
        out.check_apart(&boards).and(out.check_apart(&picks))?;
        Ok(Backend::active().pick_empty(boards.get(), picks.get(), out.slots())?)
    })
}
