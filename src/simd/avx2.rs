//! x86-64 with AVX2: two lanes.

use super::{Elementwise, LANE, Simd, Vector, enable, opaque, operations, ssse3::Ssse3};
use core::arch::{asm, x86_64::*};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Avx2(Ssse3);

impl Avx2 {
    #[inline]
    pub fn detect() -> Option<Avx2> {
        #[cfg(feature = "std")]
        let supported = std::is_x86_feature_detected!("avx2");
        #[cfg(not(feature = "std"))]
        let supported = cfg!(target_feature = "avx2");
        Ssse3::detect().filter(|_| supported).map(Avx2)
    }

    pub fn narrower(self) -> Ssse3 {
        self.0
    }
}

impl Simd for Avx2 {
    type Vector = Register;
    enable!(Avx2, "avx2");

    #[inline(always)]
    fn lanes(self, lane: impl Fn(usize) -> [u8; LANE]) -> Register {
        // SAFETY: `self` proves AVX2, and each lane is an array of 16 bytes.
        Register(unsafe { _mm256_loadu2_m128i(lane(1).as_ptr().cast(), lane(0).as_ptr().cast()) })
    }
}

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Register(__m256i);

impl Elementwise for Register {
    operations! {
        fn and(a, b) -> Self = _mm256_and_si256(a, b);
        fn or(a, b) -> Self = _mm256_or_si256(a, b);
        fn xor(a, b) -> Self = _mm256_xor_si256(a, b);
        fn and_not(a, b) -> Self = _mm256_andnot_si256(b, a);
        fn eq(a, b) -> Self = eq(a, b);
        fn select(mask, set, clear) -> Self = _mm256_blendv_epi8(clear, set, mask);
        fn keep_where_nonzero(a, b) -> Self = _mm256_sign_epi8(a, b);
    }
}

impl Vector for Register {
    operations! {
        fn sub(a, b) -> Self = _mm256_sub_epi8(a, b);
        fn add(a, b) -> Self = _mm256_add_epi8(a, b);
        fn greater(a, b) -> Self = _mm256_cmpgt_epi8(a, b);
        fn mul_high_16(a, b) -> Self = _mm256_mulhi_epu16(a, b);
        fn eq_32(a, b) -> Self = _mm256_cmpeq_epi32(a, b);
        fn eq_64(a, b) -> Self = _mm256_cmpeq_epi64(a, b);
        fn max_32(a, b) -> Self = _mm256_max_epu32(a, b);
        fn shift_left_32(a; bits) -> Self = _mm256_sll_epi32(a, _mm_cvtsi32_si128(bits));
        fn shift_right_32(a; bits) -> Self = _mm256_srl_epi32(a, _mm_cvtsi32_si128(bits));
        fn intersects(a, b) -> bool = _mm256_testz_si256(a, b) == 0;
        fn shuffle(a, indices) -> Self = shuffle(a, indices);
        fn zip_8(a, b) -> Pair = [_mm256_unpacklo_epi8(a, b), _mm256_unpackhi_epi8(a, b)];
        fn zip_16(a, b) -> Pair = [_mm256_unpacklo_epi16(a, b), _mm256_unpackhi_epi16(a, b)];
        fn zip_32(a, b) -> Pair = [_mm256_unpacklo_epi32(a, b), _mm256_unpackhi_epi32(a, b)];
        fn zip_64(a, b) -> Pair = [_mm256_unpacklo_epi64(a, b), _mm256_unpackhi_epi64(a, b)];
        fn unzip_32(a, b) -> Pair = {
            let (a, b) = (_mm256_castsi256_ps(a), _mm256_castsi256_ps(b));
            let even = _mm256_shuffle_ps::<0b10_00_10_00>(a, b);
            let odd = _mm256_shuffle_ps::<0b11_01_11_01>(a, b);
            [_mm256_castps_si256(even), _mm256_castps_si256(odd)]
        };
        fn pack_nibbles(a, b) -> Self = {
            let weights = _mm256_set1_epi16(16 << 8 | 1);
            _mm256_packus_epi16(_mm256_maddubs_epi16(a, weights), _mm256_maddubs_epi16(b, weights))
        };
    }

    #[inline(always)]
    fn compute_now(self) {
        #[inline]
        #[target_feature(enable = "avx2")]
        fn read(raw: __m256i) {
            // SAFETY: the assembly is empty.
            unsafe { asm!("/* {} */", in(ymm_reg) raw, options(nomem, nostack, preserves_flags)) }
        }
        // SAFETY: `self` proves AVX2.
        unsafe { read(self.0) }
    }

    #[inline(always)]
    unsafe fn stream(self, to: *mut Self) {
        // SAFETY: `self` proves AVX2, and `stream` requires a valid address and a later fence.
        unsafe { _mm256_stream_si256(to.cast(), self.0) }
    }

    #[inline(always)]
    fn by_lane<const N: usize>(vectors: [Self; N]) -> [Self; N] {
        let mut ordered = vectors;
        for i in 0..N / 2 {
            [ordered[i], ordered[N / 2 + i]] = vectors[2 * i].unzip_lanes(vectors[2 * i + 1]);
        }
        ordered
    }
}

impl Register {
    operations! {
        fn unzip_lanes(a, b) -> Pair = [_mm256_permute2x128_si256::<0x20>(a, b), _mm256_permute2x128_si256::<0x31>(a, b)];
    }
}

opaque!("avx2", __m256i, ymm_reg, shuffle = "vpshufb", eq = "vpcmpeqb");
