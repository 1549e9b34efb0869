//! Small 4x4 matrices in SSE2, which every x86-64 CPU has: no detection, so they inline anywhere.
//!
//! `integers.rs` has the same interface for other targets.

use super::{Elementwise, operations};
use core::{arch::asm, arch::x86_64::*, mem::transmute};

/// Eight bytes, each below 128 unless it is a mask. The rest of the register has no meaning.
#[derive(Clone, Copy)]
pub struct Bytes(__m128i);

/// Four 32-bit words.
#[derive(Clone, Copy)]
pub struct Words(__m128i);

macro_rules! elementwise {
    ($register:ident, $eq:ident) => {
        impl Elementwise for $register {
            operations! {
                fn and(a, b) -> Self = _mm_and_si128(a, b);
                fn or(a, b) -> Self = _mm_or_si128(a, b);
                fn xor(a, b) -> Self = _mm_xor_si128(a, b);
                fn and_not(a, b) -> Self = _mm_andnot_si128(b, a);
                fn eq(a, b) -> Self = hidden($eq(a, b));
            }
        }
    };
}
elementwise!(Bytes, _mm_cmpeq_epi8);
elementwise!(Words, _mm_cmpeq_epi32);

impl Bytes {
    #[inline(always)]
    pub fn splat(byte: u8) -> Bytes {
        Bytes(load([byte; 16]))
    }

    operations!(pub fn increment_where(a, mask) -> Self = _mm_sub_epi8(a, mask););

    /// The first byte lowest.
    #[inline(always)]
    pub fn to_bits(self) -> u64 {
        u128::from_le_bytes(store(self.0)) as u64
    }

    /// Vector `i` has row `i` of the matrix, and then its column `i`.
    #[inline(always)]
    pub fn rows_and_columns(matrix: [u8; 16]) -> [Bytes; 4] {
        let (rows, columns) = (load(matrix), load(transpose(matrix)));
        // SAFETY: this file is compiled only for targets with SSE2.
        unsafe {
            let (ab, cd) = (_mm_unpacklo_epi32(rows, columns), _mm_unpackhi_epi32(rows, columns));
            [Bytes(ab), Bytes(high_half(ab)), Bytes(cd), Bytes(high_half(cd))]
        }
    }

    /// Undoes `rows_and_columns`: the matrix with those rows, and the one with those columns.
    #[inline(always)]
    pub fn to_matrices([a, b, c, d]: [Bytes; 4]) -> [[u8; 16]; 2] {
        // SAFETY: this file is compiled only for targets with SSE2.
        unsafe {
            let by_rows =
                _mm_unpacklo_epi64(_mm_unpacklo_epi32(a.0, b.0), _mm_unpacklo_epi32(c.0, d.0));
            let by_columns =
                _mm_unpackhi_epi16(_mm_unpacklo_epi8(a.0, b.0), _mm_unpacklo_epi8(c.0, d.0));
            [store(by_rows), store(by_columns)]
        }
    }
}

#[inline(always)]
pub fn transpose(matrix: [u8; 16]) -> [u8; 16] {
    // SAFETY: this file is compiled only for targets with SSE2.
    let riffle = |bytes| hidden(unsafe { _mm_unpacklo_epi8(bytes, high_half(bytes)) });
    store(riffle(riffle(load(matrix))))
}

/// Bit `i` is set where byte `i` is `byte`.
#[inline(always)]
pub fn equal_to(matrix: [u8; 16], byte: u8) -> u16 {
    // SAFETY: this file is compiled only for targets with SSE2.
    unsafe { _mm_movemask_epi8(_mm_cmpeq_epi8(load(matrix), load([byte; 16]))) as u16 }
}

/// Bit `i` is set where byte `i` equals the one `DISTANCE` later. Those past the end are 0.
#[inline(always)]
pub fn equal_to_later<const DISTANCE: i32>(matrix: [u8; 16]) -> u16 {
    let bytes = load(matrix);
    // SAFETY: this file is compiled only for targets with SSE2.
    unsafe { _mm_movemask_epi8(_mm_cmpeq_epi8(bytes, _mm_srli_si128::<DISTANCE>(bytes))) as u16 }
}

impl Words {
    #[inline(always)]
    pub fn new(words: [u32; 4]) -> Words {
        // SAFETY: any bits are a vector.
        Words(unsafe { transmute::<[u32; 4], __m128i>(words) })
    }

    #[inline(always)]
    pub fn to_array(self) -> [u32; 4] {
        // SAFETY: any bits are words.
        unsafe { transmute::<__m128i, [u32; 4]>(self.0) }
    }

    operations!(pub fn wrapping_add(a, b) -> Self = _mm_add_epi32(a, b););

    #[inline(always)]
    pub fn is_zero(self) -> bool {
        equal_to(store(self.0), 0) == u16::MAX
    }

    #[inline(always)]
    pub fn transpose([a, b, c, d]: [Words; 4]) -> [Words; 4] {
        // SAFETY: this file is compiled only for targets with SSE2.
        unsafe {
            let (ab_low, ab_high) = (_mm_unpacklo_epi32(a.0, b.0), _mm_unpackhi_epi32(a.0, b.0));
            let (cd_low, cd_high) = (_mm_unpacklo_epi32(c.0, d.0), _mm_unpackhi_epi32(c.0, d.0));
            [
                Words(_mm_unpacklo_epi64(ab_low, cd_low)),
                Words(_mm_unpackhi_epi64(ab_low, cd_low)),
                Words(_mm_unpacklo_epi64(ab_high, cd_high)),
                Words(_mm_unpackhi_epi64(ab_high, cd_high)),
            ]
        }
    }
}

/// Hides where a vector came from. The optimiser would rewrite a transpose as 22 instructions, not
/// 4, and widen masks that are wide already. It gains about 25% on a wide board.
#[inline(always)]
fn hidden(mut vector: __m128i) -> __m128i {
    // SAFETY: no instruction at all.
    unsafe {
        asm!("/* {} */", inout(xmm_reg) vector, options(pure, nomem, nostack, preserves_flags))
    }
    vector
}

#[inline(always)]
fn high_half(bytes: __m128i) -> __m128i {
    // SAFETY: this file is compiled only for targets with SSE2.
    unsafe { _mm_shuffle_epi32::<0b11_10_11_10>(bytes) }
}

#[inline(always)]
fn load(bytes: [u8; 16]) -> __m128i {
    // SAFETY: any bits are a vector.
    unsafe { transmute::<[u8; 16], __m128i>(bytes) }
}

#[inline(always)]
fn store(vector: __m128i) -> [u8; 16] {
    // SAFETY: any bits are bytes.
    unsafe { transmute::<__m128i, [u8; 16]>(vector) }
}
