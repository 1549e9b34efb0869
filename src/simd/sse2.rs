//! SSE2, which every x86-64 CPU has. Calls on one board use it with no detection, so they inline
//! anywhere. `neon.rs` has a register with the same methods.

use super::{Elementwise, operations};
use core::{arch::asm, arch::x86_64::*};

/// Methods that [`Vector`](super::Vector) also has do the same here. `high_half` moves the last eight
/// bytes to the front. `trade_nibbles` swaps each high nibble of one with the low nibble of the
/// other.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Register(__m128i);

impl Elementwise for Register {
    operations! {
        fn and(a, b) -> Self = _mm_and_si128(a, b);
        fn or(a, b) -> Self = _mm_or_si128(a, b);
        fn xor(a, b) -> Self = _mm_xor_si128(a, b);
        fn and_not(a, b) -> Self = _mm_andnot_si128(b, a);
        fn eq(a, b) -> Self = hidden(_mm_cmpeq_epi8(a, b));
    }
}

impl Register {
    operations! {
        pub fn sub(a, b) -> Self = _mm_sub_epi8(a, b);
        pub fn add_32(a, b) -> Self = _mm_add_epi32(a, b);
        pub fn eq_32(a, b) -> Self = hidden(_mm_cmpeq_epi32(a, b));
        pub fn zip_8(a, b) -> Pair = [_mm_unpacklo_epi8(a, b), _mm_unpackhi_epi8(a, b)];
        pub fn zip_16(a, b) -> Pair = [_mm_unpacklo_epi16(a, b), _mm_unpackhi_epi16(a, b)];
        pub fn zip_32(a, b) -> Pair = [_mm_unpacklo_epi32(a, b), _mm_unpackhi_epi32(a, b)];
        pub fn zip_64(a, b) -> Pair = [_mm_unpacklo_epi64(a, b), _mm_unpackhi_epi64(a, b)];
        pub fn high_half(a) -> Self = _mm_shuffle_epi32::<0b11_10_11_10>(a);
        pub fn is_zero(a) -> bool = _mm_movemask_epi8(_mm_cmpeq_epi8(a, _mm_setzero_si128())) == 0xFFFF;
        pub fn trade_nibbles(a, b) -> Pair = {
            let trade = _mm_xor_si128(_mm_srli_epi16::<4>(a), b);
            let trade = _mm_and_si128(trade, _mm_set1_epi8(0x0F));
            [_mm_xor_si128(a, _mm_slli_epi16::<4>(trade)), _mm_xor_si128(b, trade)]
        };
    }

    /// A [`table_entry`](super::table_entry), and then zeros.
    #[inline(always)]
    pub fn load_entry<const WORDS: usize>(table: &[u32; WORDS], index: u16) -> Register {
        // SAFETY: this file is compiled only for targets with SSE2.
        Register(unsafe { _mm_cvtsi64_si128(super::table_entry(table, index) as i64) })
    }

    /// The bytes as a 4x4 matrix, transposed.
    #[inline(always)]
    pub fn transposed(self) -> Register {
        let riffle = |bytes: Register| Register(hidden(bytes.zip_8(bytes.high_half())[0].0));
        riffle(riffle(self))
    }

    /// Drops the first `COUNT` bytes, and appends zeros.
    #[inline(always)]
    pub fn skip_bytes<const COUNT: i32>(self) -> Register {
        // SAFETY: this file is compiled only for targets with SSE2.
        Register(unsafe { _mm_srli_si128::<COUNT>(self.0) })
    }

    /// Bit `i` is set where the two agree in byte `i`.
    #[inline(always)]
    pub fn equal_bits(self, other: Register) -> u16 {
        // SAFETY: this file is compiled only for targets with SSE2.
        unsafe { _mm_movemask_epi8(_mm_cmpeq_epi8(self.0, other.0)) as u16 }
    }
}

/// Hides where a vector came from. The optimiser would rewrite a transpose as 22 instructions, not
/// 4, and widen masks that are wide already. It gains about 25% on a wide board.
#[inline(always)]
fn hidden(mut vector: __m128i) -> __m128i {
    // SAFETY: the assembly is empty.
    unsafe {
        asm!("/* {} */", inout(xmm_reg) vector, options(pure, nomem, nostack, preserves_flags))
    }
    vector
}
