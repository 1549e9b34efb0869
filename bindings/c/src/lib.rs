//! The C interface. `include/tilt2048.h` is generated from it.
//!
//! # Safety
//!
//! Every function has the same contract: a pointer that is not null covers as many elements as the
//! function reads or writes, inputs are initialised, and no other thread changes them meanwhile.
//! A string ends with a zero byte.

mod arguments;
mod batch_calls;
pub mod ops;
mod single_calls;
pub mod status;

use status::{TILT2048_BAD_DIRECTION, TILT2048_NULL_POINTER};
use std::ffi::{CStr, CString, c_char};
use std::sync::LazyLock;
use tilt2048::Direction;

/// The first number of this header's version.
pub const TILT2048_VERSION_MAJOR: u32 = 0;
/// The second number.
pub const TILT2048_VERSION_MINOR: u32 = 3;
/// The third number.
pub const TILT2048_VERSION_PATCH: u32 = 0;

/// Toward the top row.
pub const TILT2048_UP: u8 = 0;
/// Toward the bottom row.
pub const TILT2048_DOWN: u8 = 1;
/// Toward the first column.
pub const TILT2048_LEFT: u8 = 2;
/// Toward the last column.
pub const TILT2048_RIGHT: u8 = 3;

/// The number of the direction called `name`: "up", "down", "left" or "right", in any letter case,
/// with or without white space around it.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn tilt2048_direction_from_name(name: *const c_char, out: *mut u8) -> i32 {
    // SAFETY: the crate's contract.
    unsafe {
        single_calls::answer(out, || {
            if name.is_null() {
                return Err(TILT2048_NULL_POINTER.into());
            }
            let name = CStr::from_ptr(name).to_str().or(Err(TILT2048_BAD_DIRECTION))?;
            Ok(name.parse::<Direction>().or(Err(TILT2048_BAD_DIRECTION))?)
        })
    }
}

/// The name of the back end that batches run on, such as "avx2". The string is never freed.
#[unsafe(no_mangle)]
pub extern "C" fn tilt2048_backend() -> *const c_char {
    static NAME: LazyLock<CString> =
        LazyLock::new(|| CString::new(tilt2048::Backend::active().name()).unwrap_or_default());
    NAME.as_ptr()
}
