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
        // By way of a float. 2^31 is out of range, and so converts to just the bits wanted.
        pub fn power_of_two_32(a) -> Self = {
            let float = _mm_add_epi32(_mm_slli_epi32::<23>(a), _mm_castps_si128(_mm_set1_ps(1.0)));
            _mm_cvttps_epi32(_mm_castsi128_ps(float))
        };
        pub fn high_half(a) -> Self = _mm_shuffle_epi32::<0b11_10_11_10>(a);
        pub fn is_zero(a) -> bool = _mm_movemask_epi8(_mm_cmpeq_epi8(a, _mm_setzero_si128())) == 0xFFFF;
        pub fn high_nibbles(a, low_nibbles) -> Self = _mm_and_si128(_mm_srli_epi16::<4>(a), low_nibbles);
        pub fn pack_nibbles(a, b) -> Self = {
            let pairs = |v| _mm_and_si128(_mm_or_si128(v, _mm_srli_epi16::<4>(v)), _mm_set1_epi16(0xFF));
            _mm_packus_epi16(pairs(a), pairs(b))
        };
        pub fn trade_nibbles(a, b) -> Pair = {
            let trade = _mm_xor_si128(_mm_srli_epi16::<4>(a), b);
            let trade = _mm_and_si128(trade, _mm_set1_epi8(0x0F));
            [_mm_xor_si128(a, _mm_slli_epi16::<4>(trade)), _mm_xor_si128(b, trade)]
        };
    }

    /// The base-2 logarithm of each word as a byte, where each is a power of two or 0. 0 gives 0.
    #[inline(always)]
    pub fn logarithms([a, b, c, d]: [Register; 4]) -> Register {
        // SAFETY: this file is compiled only for targets with SSE2.
        unsafe {
            // A float keeps its exponent, plus 127, after its sign. 2^31 becomes negative.
            let float = |words: Register| _mm_castps_si128(_mm_cvtepi32_ps(words.0));
            let field = |words| _mm_srli_epi32::<23>(float(words));
            let pack =
                |a, b| _mm_and_si128(_mm_packs_epi32(field(a), field(b)), _mm_set1_epi16(0xFF));
            Register(_mm_subs_epu8(_mm_packus_epi16(pack(a, b), pack(c, d)), _mm_set1_epi8(127)))
        }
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
