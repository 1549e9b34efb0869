//! The integer types that a matrix may have. The rule runs on 32-bit words.

use super::RangeError;
use crate::Cell;

pub trait Integer: Copy {
    /// That of the largest tile that both this type and a word hold.
    const TOP_EXPONENT: u8;

    /// Neither of these checks the range.
    fn to_words(row: [Self; 4]) -> [u32; 4];
    fn from_words(row: [u32; 4]) -> [Self; 4];

    /// Whether a word is too small for it. A negative number may pass as a large word.
    fn loses_bits(self) -> bool;
    fn checked_word(self, cell: Cell) -> Result<u32, RangeError>;
}

// Its rows stay whole, which gains a tenth over a cast of each cell.
impl Integer for u32 {
    const TOP_EXPONENT: u8 = 31;

    #[inline(always)]
    fn to_words(row: [u32; 4]) -> [u32; 4] {
        row
    }

    #[inline(always)]
    fn from_words(row: [u32; 4]) -> [u32; 4] {
        row
    }

    #[inline(always)]
    fn loses_bits(self) -> bool {
        false
    }

    fn checked_word(self, _: Cell) -> Result<u32, RangeError> {
        Ok(self)
    }
}

macro_rules! other_integers {
    ($($integer:ty),*) => {$(
        impl Integer for $integer {
            const TOP_EXPONENT: u8 = (Self::MAX as u32).ilog2() as u8;

            #[inline(always)]
            fn to_words([a, b, c, d]: [Self; 4]) -> [u32; 4] {
                [a as u32, b as u32, c as u32, d as u32]
            }

            #[inline(always)]
            fn from_words([a, b, c, d]: [u32; 4]) -> [Self; 4] {
                [a as Self, b as Self, c as Self, d as Self]
            }

            #[inline(always)]
            fn loses_bits(self) -> bool {
                self as u32 as Self != self
            }

            fn checked_word(self, cell: Cell) -> Result<u32, RangeError> {
                let is_negative = u128::try_from(self).is_err();
                let magnitude = self.abs_diff(0) as u128;
                u32::try_from(self).or(Err(RangeError { cell, is_negative, magnitude }))
            }
        }
    )*};
}
other_integers!(i8, i16, i32, i64, i128, isize, u8, u16, u64, u128, usize);
