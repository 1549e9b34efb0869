//! What the rule needs to know about a vector with an exponent in each byte.

use crate::simd::{Elementwise, Simd, Vector};
use crate::{AnyBoard, vector_rule::Encoding};
use core::marker::PhantomData;

#[derive(Clone, Copy)]
pub struct Exponents<S, B, const CAPPED: bool>(S, PhantomData<B>);

impl<S: Simd, B: AnyBoard, const CAPPED: bool> Exponents<S, B, CAPPED> {
    /// An exponent in a byte can index a shuffle. That is a table look-up in one instruction, where
    /// arithmetic would take two or more.
    const ARE_BELOW_16: bool = B::MAX_EXPONENT < 16;

    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Exponents(simd, PhantomData)
    }

    /// Whether a tilt with these overflow bits made a tile that does not fit.
    #[cfg_attr(optimised, inline(always))]
    pub fn overflowed(self, bits: S::Vector) -> bool {
        !CAPPED && bits.intersects(self.0.splat(B::MAX_EXPONENT + 1))
    }

    /// `flag` for each empty cell, and 0 for the others.
    #[cfg_attr(optimised, inline(always))]
    pub fn flag_if_empty(self, cells: S::Vector, flag: u8) -> S::Vector {
        if Self::ARE_BELOW_16 {
            return self.0.repeat(u128::from(flag).to_le_bytes()).shuffle(cells);
        }
        cells.eq_zero().and(self.0.splat(flag))
    }
}

impl<S: Simd, B: AnyBoard, const CAPPED: bool> Encoding<S::Vector> for Exponents<S, B, CAPPED> {
    const CAPPED: bool = CAPPED;

    #[cfg_attr(optimised, inline(always))]
    fn mergeable(self, cells: S::Vector) -> S::Vector {
        if Self::ARE_BELOW_16 {
            let top = if CAPPED { 0xFF } else { 15 };
            let table = [0xFF, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, top];
            return self.0.repeat(table).shuffle(cells);
        }
        let unless_empty = cells.or(cells.eq_zero());
        if CAPPED { unless_empty.or(cells.eq(self.0.splat(B::MAX_EXPONENT))) } else { unless_empty }
    }

    #[cfg_attr(optimised, inline(always))]
    fn grow_where(self, cells: S::Vector, mask: S::Vector) -> [S::Vector; 2] {
        [cells.increment_where(mask); 2]
    }
}
