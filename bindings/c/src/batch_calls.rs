//! What the batch functions share. All have the crate's safety contract.

use crate::arguments::{Array, CBoard};
use crate::status::{Failure, guarded};
use std::mem::MaybeUninit;
use tilt2048::{Backend, batch::BatchError};

pub fn exact() -> Backend {
    Backend::active()
}

pub fn capped() -> Backend {
    Backend::active().capped()
}

/// Boards, and an output of the same type.
pub enum Boards<'a, B> {
    InPlace(&'a mut [B]),
    Separate(&'a [B], &'a mut [MaybeUninit<B>]),
}

/// # Safety
/// Both arrays are what C says they are, and nothing else uses them meanwhile.
pub unsafe fn pair<'a, B: Copy>(boards: Array<B>, out: Array<B>) -> Result<Boards<'a, B>, Failure> {
    if out.is(&boards) {
        // SAFETY: `out` is writable, and holds the valid boards.
        return Ok(Boards::InPlace(unsafe { out.get_mut() }));
    }
    out.check_apart(&boards)?;
    // SAFETY: the two do not overlap.
    Ok(unsafe { Boards::Separate(boards.get(), out.slots()) })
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
