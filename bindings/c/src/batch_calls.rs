//! The bodies that the batch functions share. All have the crate's safety contract.

use crate::arguments::{Array, CBoard, direction, directions};
use crate::status::{Failure, guarded};
use std::mem::MaybeUninit;
use tilt2048::{Backend, DirectionSet, batch::BatchError};

pub fn exact() -> Backend {
    Backend::active()
}

pub fn capped() -> Backend {
    Backend::active().capped()
}

/// Boards, and an output of the same type.
enum Boards<'a, B> {
    InPlace(&'a mut [B]),
    Separate(&'a [B], &'a mut [MaybeUninit<B>]),
}

/// # Safety
/// Both arrays are what C says they are, and nothing else uses them meanwhile.
unsafe fn pair<'a, B: Copy>(boards: Array<B>, out: Array<B>) -> Result<Boards<'a, B>, Failure> {
    if out.is(&boards) {
        // SAFETY: `out` is writable, and holds the valid boards.
        return Ok(Boards::InPlace(unsafe { out.get_mut() }));
    }
    out.check_apart(&boards)?;
    // SAFETY: the two do not overlap.
    Ok(unsafe { Boards::Separate(boards.get(), out.slots()) })
}

pub unsafe fn tilt<B: CBoard>(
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

pub unsafe fn tilt_each<B: CBoard>(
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

pub unsafe fn tilt_each_with_merged<B: CBoard>(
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

pub unsafe fn tilt_all<B: CBoard>(
    on: Backend,
    boards: *const B::Raw,
    len: usize,
    out: *mut B::Raw,
) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { convert::<B, [B; 4], _>(boards, len, out, |boards, out| on.tilt_all(boards, out)) }
}

pub unsafe fn legal_moves<B: CBoard>(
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

pub unsafe fn canonical<B: CBoard>(boards: *const B::Raw, len: usize, out: *mut B::Raw) -> i32 {
    guarded(|| {
        // SAFETY: the crate's contract.
        Ok(match unsafe { pair(B::checked(boards, len)?, Array::new(out, len)?)? } {
            Boards::InPlace(boards) => exact().canonical_in_place(boards),
            Boards::Separate(boards, out) => exact().canonical(boards, out),
        }?)
    })
}

/// A call whose output has another size than its input, and so cannot run in place.
pub unsafe fn convert<B: CBoard, T, Raw>(
    boards: *const B::Raw,
    len: usize,
    out: *mut Raw,
    call: impl FnOnce(&[B], &mut [MaybeUninit<T>]) -> Result<(), BatchError>,
) -> i32 {
    // SAFETY: the crate's contract, and `out` is apart from `boards`.
    guarded(|| unsafe {
        let (boards, out) = (B::checked(boards, len)?, Array::<T>::new(out, len)?);
        out.check_apart(&boards)?;
        Ok(call(boards.get(), out.slots())?)
    })
}
