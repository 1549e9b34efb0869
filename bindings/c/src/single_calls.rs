//! The bodies that the single-board functions share. All have the crate's safety contract.

use crate::arguments::{Array, direction};
use crate::status::{Failure, guarded};
use tilt2048::{Direction, WideBoard};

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

/// [`answer`] for a call in the direction `dir`.
///
/// C's constant direction cannot reach the library's inlined code, which would then work out both
/// axes. A branch restores the constant, and is predicted well wherever the caller had one.
#[inline(always)]
pub unsafe fn answer_by_direction<T>(
    dir: u8,
    out: *mut u64,
    call: impl Fn(Direction) -> Result<T, Failure>,
) -> i32 {
    let branch = || match direction(dir)? {
        Direction::Up => call(Direction::Up),
        Direction::Down => call(Direction::Down),
        Direction::Left => call(Direction::Left),
        Direction::Right => call(Direction::Right),
    };
    // SAFETY: the crate's contract.
    unsafe { answer(out, branch) }
}
