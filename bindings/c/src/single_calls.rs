//! What the single-board functions share. All have the crate's safety contract.

use crate::arguments::Array;
use crate::status::{Failure, guarded};
use tilt2048::WideBoard;

/// Writes the result of `call` to `out`, which C declares as `Raw`s with the same layout.
#[inline(always)]
pub unsafe fn answer<Raw, T>(out: *mut Raw, call: impl FnOnce() -> Result<T, Failure>) -> i32 {
    guarded(|| {
        let out = Array::<T>::new(out, 1)?;
        let result = call()?;
        // SAFETY: the crate's contract. The inputs were copied, so `out` may overlap them.
        unsafe { out.slots()[0].write(result) };
        Ok(())
    })
}

/// [`answer`] for a call on the wide board at `board`.
#[inline(always)]
pub unsafe fn answer_wide<T>(
    board: *const u8,
    out: *mut u8,
    call: impl FnOnce(WideBoard) -> Result<T, Failure>,
) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { answer(out, || call(WideBoard::from_exponents(Array::new(board, 1)?.get()[0])?)) }
}

/// [`answer`] for a call with two results, which may not overlap each other.
#[inline(always)]
pub unsafe fn answer_both<RawA, RawB, A, B>(
    first: *mut RawA,
    second: *mut RawB,
    call: impl FnOnce() -> Result<(A, B), Failure>,
) -> i32 {
    guarded(|| {
        let (first, second) = (Array::<A>::new(first, 1)?, Array::<B>::new(second, 1)?);
        first.check_apart(&second)?;
        let (a, b) = call()?;
        // SAFETY: the crate's contract.
        unsafe {
            first.slots()[0].write(a);
            second.slots()[0].write(b);
        }
        Ok(())
    })
}
