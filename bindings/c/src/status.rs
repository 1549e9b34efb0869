//! Statuses, their messages, and the place of the last failure.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::{cell::Cell, ffi::c_char};
use tilt2048::{Overflow, TileError, batch::BatchError, view::ViewError};

/// Success.
pub const TILT2048_OK: i32 = 0;
/// Two top tiles would merge.
pub const TILT2048_OVERFLOW: i32 = 1;
/// A direction is above 3 or has an unknown name, or a set of them is above 15.
pub const TILT2048_BAD_DIRECTION: i32 = 2;
/// An exponent is above 31.
pub const TILT2048_BAD_EXPONENT: i32 = 3;
/// A matrix cell is neither 0 nor a power of two from 2 up.
pub const TILT2048_BAD_TILE: i32 = 4;
/// A tile above 32768 cannot be packed.
pub const TILT2048_TOO_LARGE: i32 = 5;
/// A pointer is null, and the length is not 0.
pub const TILT2048_NULL_POINTER: i32 = 6;
/// A pointer is not aligned for its type.
pub const TILT2048_MISALIGNED: i32 = 7;
/// An output overlaps another array, other than by `out == boards` where that is allowed.
pub const TILT2048_OVERLAP: i32 = 8;
/// The length is more than any array can have.
pub const TILT2048_BAD_LENGTH: i32 = 9;
/// A bug in the library.
pub const TILT2048_INTERNAL_ERROR: i32 = 10;
/// A symmetry is above 7.
pub const TILT2048_BAD_SYMMETRY: i32 = 11;

/// What `status` means, for any value. The string is never freed.
#[unsafe(no_mangle)]
pub extern "C" fn tilt2048_status_message(status: i32) -> *const c_char {
    let message = match status {
        TILT2048_OK => c"success",
        TILT2048_OVERFLOW => c"overflow: two of the largest tiles that fit would merge",
        TILT2048_BAD_DIRECTION => {
            c"bad direction: expected up (0), down (1), left (2) or right (3), or a set below 16"
        }
        TILT2048_BAD_EXPONENT => c"bad exponent: expected 0 to 31",
        TILT2048_BAD_TILE => c"bad tile: expected 0 or a power of two from 2 up",
        TILT2048_TOO_LARGE => c"a tile above 32768 cannot be packed",
        TILT2048_NULL_POINTER => c"a pointer is null",
        TILT2048_MISALIGNED => c"a pointer is not aligned for its type",
        TILT2048_OVERLAP => c"an output overlaps another array",
        TILT2048_BAD_LENGTH => c"the length is more than any array can have",
        TILT2048_INTERNAL_ERROR => c"internal error: a bug in tilt2048",
        TILT2048_BAD_SYMMETRY => c"bad symmetry: expected 0 to 7",
        _ => c"unknown status",
    };
    message.as_ptr()
}

thread_local!(static ERROR_INDEX: Cell<usize> = const { Cell::new(usize::MAX) });

/// Where this thread's last failed call failed: the index of the board in a batch call, or of the
/// cell (4 * row + col) in any other. SIZE_MAX if the fault has no such place.
#[unsafe(no_mangle)]
pub extern "C" fn tilt2048_error_index() -> usize {
    ERROR_INDEX.get()
}

pub(crate) struct Failure {
    pub status: i32,
    pub index: Option<usize>,
}

/// Runs the body of a C function, so that no panic crosses the boundary.
#[inline(always)]
pub(crate) fn guarded(body: impl FnOnce() -> Result<(), Failure>) -> i32 {
    match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => TILT2048_OK,
        Ok(Err(failure)) => record(failure),
        Err(_) => record(TILT2048_INTERNAL_ERROR.into()),
    }
}

#[cold]
fn record(failure: Failure) -> i32 {
    ERROR_INDEX.set(failure.index.unwrap_or(usize::MAX));
    failure.status
}

impl From<i32> for Failure {
    fn from(status: i32) -> Failure {
        Failure { status, index: None }
    }
}

impl From<Overflow> for Failure {
    fn from(overflow: Overflow) -> Failure {
        Failure { status: TILT2048_OVERFLOW, index: Some(overflow.cell().index()) }
    }
}

impl From<TileError> for Failure {
    fn from(error: TileError) -> Failure {
        let status = match error {
            TileError::NotATile { .. } => TILT2048_BAD_TILE,
            _ => TILT2048_BAD_EXPONENT,
        };
        Failure { status, index: Some(error.cell().index()) }
    }
}

impl From<tilt2048::Error> for Failure {
    fn from(error: tilt2048::Error) -> Failure {
        match error {
            tilt2048::Error::Tile(error) => error.into(),
            tilt2048::Error::Overflow(overflow) => overflow.into(),
            _ => TILT2048_INTERNAL_ERROR.into(),
        }
    }
}

impl From<BatchError> for Failure {
    fn from(error: BatchError) -> Failure {
        let status = match error {
            BatchError::Overflow { .. } => TILT2048_OVERFLOW,
            BatchError::TooLarge { .. } => TILT2048_TOO_LARGE,
            _ => TILT2048_INTERNAL_ERROR,
        };
        Failure { status, index: error.index() }
    }
}

impl From<ViewError> for Failure {
    fn from(error: ViewError) -> Failure {
        let (status, index) = match error {
            ViewError::Tile { index, .. } => (TILT2048_BAD_EXPONENT, Some(index)),
            ViewError::Direction { index, .. } => (TILT2048_BAD_DIRECTION, Some(index)),
            _ => (TILT2048_INTERNAL_ERROR, None),
        };
        Failure { status, index }
    }
}
