//! Why a batch call failed.

use core::fmt;

/// Why a batch call failed. The [module's page](crate::batch#errors) says what the outputs hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BatchError {
    /// A tilt would merge two tiles that are already the largest that the board can hold.
    #[non_exhaustive]
    Overflow {
        /// The first such board.
        index: usize,
    },
    /// A wide board has a tile above 32768, so it cannot be packed.
    #[non_exhaustive]
    TooLarge {
        /// The first such board.
        index: usize,
    },
    /// A slice is not as long as the slice of boards. Nothing was written.
    #[non_exhaustive]
    LengthMismatch {
        /// The name of the argument at fault.
        slice: &'static str,
        /// The number of boards.
        expected: usize,
        /// The length of that argument.
        found: usize,
    },
    /// The output of [`successors`](crate::batch::successors) has fewer than four places for each
    /// board. Nothing was written.
    #[non_exhaustive]
    TooShort {
        /// Four times the number of boards.
        needed: usize,
        /// The length of the output.
        found: usize,
    },
}

impl BatchError {
    /// The index of the board at fault, if the fault is a board's.
    #[must_use]
    pub const fn index(self) -> Option<usize> {
        match self {
            Self::Overflow { index } | Self::TooLarge { index } => Some(index),
            Self::LengthMismatch { .. } | Self::TooShort { .. } => None,
        }
    }
}

#[inline(always)]
pub fn check_length(slice: &'static str, expected: usize, found: usize) -> Result<(), BatchError> {
    if expected == found {
        Ok(())
    } else {
        Err(BatchError::LengthMismatch { slice, expected, found })
    }
}

impl fmt::Display for BatchError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Overflow { index } => {
                write!(
                    f,
                    "overflow in board {index}: two of the largest tiles that fit would merge"
                )
            }
            Self::TooLarge { index } => {
                write!(f, "board {index} has a tile above 32768, which a packed board cannot hold")
            }
            Self::TooShort { needed, found } => {
                write!(f, "`out` has length {found}, but needs {needed}: four for each board")
            }
            Self::LengthMismatch { slice, expected, found } => {
                write!(f, "length mismatch: {expected} boards, but `{slice}` has length {found}")
            }
        }
    }
}

impl core::error::Error for BatchError {}
