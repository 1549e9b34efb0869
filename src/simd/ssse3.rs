//! x86-64 with SSSE3: one lane.

use super::{Elementwise, Simd, Vector, enable, operations};
use core::arch::x86_64::*;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Ssse3(());

impl Ssse3 {
    #[inline]
    pub fn detect() -> Option<Ssse3> {
        #[cfg(feature = "std")]
        let supported = std::is_x86_feature_detected!("ssse3");
        #[cfg(not(feature = "std"))]
        let supported = cfg!(target_feature = "ssse3");
        supported.then_some(Ssse3(()))
    }
}

impl Simd for Ssse3 {
    const SELECTS_AT_ONCE: bool = false;
    type Vector = Register;
    enable!(Ssse3, "ssse3");
}

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Register(__m128i);

impl Elementwise for Register {
    operations! {
        fn and(a, b) -> Self = _mm_and_si128(a, b);
        fn or(a, b) -> Self = _mm_or_si128(a, b);
        fn xor(a, b) -> Self = _mm_xor_si128(a, b);
        fn and_not(a, b) -> Self = _mm_andnot_si128(b, a);
        fn eq(a, b) -> Self = _mm_cmpeq_epi8(a, b);
        fn keep_where_nonzero(a, b) -> Self = _mm_sign_epi8(a, b);
    }
}

impl Vector for Register {
    operations! {
        fn sub(a, b) -> Self = _mm_sub_epi8(a, b);
        fn add(a, b) -> Self = _mm_add_epi8(a, b);
        fn greater(a, b) -> Self = _mm_cmpgt_epi8(a, b);
        fn mul_high_16(a, b) -> Self = _mm_mulhi_epu16(a, b);
        fn eq_32(a, b) -> Self = _mm_cmpeq_epi32(a, b);
        fn eq_64(a, b) -> Self = {
            let halves = _mm_cmpeq_epi32(a, b);
            _mm_and_si128(halves, _mm_shuffle_epi32::<0b10_11_00_01>(halves))
        };
        fn max_32(a, b) -> Self = {
            // The unsigned maximum arrived only with SSE4.1.
            let sign = _mm_set1_epi32(i32::MIN);
            let a_wins = _mm_cmpgt_epi32(_mm_xor_si128(a, sign), _mm_xor_si128(b, sign));
            _mm_xor_si128(b, _mm_and_si128(a_wins, _mm_xor_si128(a, b)))
        };
        fn shift_left_32(a; bits) -> Self = _mm_sll_epi32(a, _mm_cvtsi32_si128(bits));
        fn shift_right_32(a; bits) -> Self = _mm_srl_epi32(a, _mm_cvtsi32_si128(bits));
        fn intersects(a, b) -> bool =
            _mm_movemask_epi8(_mm_cmpeq_epi8(_mm_and_si128(a, b), _mm_setzero_si128())) != 0xFFFF;
        fn shuffle(a, indices) -> Self = _mm_shuffle_epi8(a, indices);
        fn zip_8(a, b) -> Pair = [_mm_unpacklo_epi8(a, b), _mm_unpackhi_epi8(a, b)];
        fn zip_16(a, b) -> Pair = [_mm_unpacklo_epi16(a, b), _mm_unpackhi_epi16(a, b)];
        fn zip_32(a, b) -> Pair = [_mm_unpacklo_epi32(a, b), _mm_unpackhi_epi32(a, b)];
        fn zip_64(a, b) -> Pair = [_mm_unpacklo_epi64(a, b), _mm_unpackhi_epi64(a, b)];
        fn unzip_32(a, b) -> Pair = {
            let (a, b) = (_mm_castsi128_ps(a), _mm_castsi128_ps(b));
            let even = _mm_shuffle_ps::<0b10_00_10_00>(a, b);
            let odd = _mm_shuffle_ps::<0b11_01_11_01>(a, b);
            [_mm_castps_si128(even), _mm_castps_si128(odd)]
        };
        fn pack_nibbles(a, b) -> Self = {
            let weights = _mm_set1_epi16(16 << 8 | 1);
            _mm_packus_epi16(_mm_maddubs_epi16(a, weights), _mm_maddubs_epi16(b, weights))
        };
    }
}
