//! The C interface. `include/tilt2048.h` is generated from it.
//!
//! # Safety
//!
//! Every function has the same contract: a pointer that is not null covers as many elements as the
//! function reads or writes, inputs are initialised, and no other thread changes them meanwhile.

mod arguments;
mod batch_calls;
pub mod ops;
mod single_calls;
pub mod status;

use std::ffi::{CString, c_char};
use std::sync::LazyLock;

/// Toward the top row.
pub const TILT2048_UP: u8 = 0;
/// Toward the bottom row.
pub const TILT2048_DOWN: u8 = 1;
/// Toward the first column.
pub const TILT2048_LEFT: u8 = 2;
/// Toward the last column.
pub const TILT2048_RIGHT: u8 = 3;

/// The name of the back end that batches run on, such as "avx2". The string is never freed.
#[unsafe(no_mangle)]
pub extern "C" fn tilt2048_backend() -> *const c_char {
    static NAME: LazyLock<CString> =
        LazyLock::new(|| CString::new(tilt2048::Backend::active().name()).unwrap_or_default());
    NAME.as_ptr()
}
