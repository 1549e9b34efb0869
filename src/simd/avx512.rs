//! x86-64 with AVX-512: four lanes.
//!
//! Masks are whole vectors here as elsewhere. The optimiser turns them into mask registers.

// build.rs enables this file only where the compiler is new enough.
#![allow(clippy::incompatible_msrv)]

use super::{Elementwise, LANE, Simd, Vector, avx2::Avx2, enable, opaque, operations};
use core::arch::x86_64::*;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Avx512(Avx2);

impl Avx512 {
    /// Asking for VBMI also leaves out the early CPUs that slow their clock for 512-bit work.
    #[inline]
    pub fn detect() -> Option<Avx512> {
        #[cfg(feature = "std")]
        if std::is_x86_feature_detected!("avx512bw")
            && std::is_x86_feature_detected!("avx512vbmi")
            && std::is_x86_feature_detected!("popcnt")
        {
            return Avx2::detect().map(Avx512);
        }
        Self::guaranteed()
    }

    /// This set, if the build's target features promise it, so that the test costs nothing. They
    /// need not name `popcnt`, which every such CPU has.
    #[inline(always)]
    pub fn guaranteed() -> Option<Avx512> {
        let promised = cfg!(all(target_feature = "avx512bw", target_feature = "avx512vbmi"));
        if promised { Avx2::detect().map(Avx512) } else { None }
    }

    pub fn narrower(self) -> Avx2 {
        self.0
    }

    #[inline(always)]
    pub fn words(self, words: [u64; 8]) -> Register {
        // SAFETY: `self` proves AVX-512, and any bytes are a vector.
        unsafe { core::mem::transmute(words) }
    }

    /// A vector of the [`Simd`] that this came from, under its own type.
    #[inline(always)]
    pub fn register<V: Vector>(self, vector: V) -> Register {
        assert!(size_of::<V>() == size_of::<Register>());
        // SAFETY: `self` proves AVX-512, the sizes agree, and any bytes are a vector.
        unsafe { core::mem::transmute_copy(&vector) }
    }
}

impl Simd for Avx512 {
    type Vector = Register;
    enable!(Avx512, "avx512bw,avx512vbmi,popcnt");

    #[inline(always)]
    fn avx512(self) -> Option<Avx512> {
        Some(self)
    }

    #[inline(always)]
    fn lanes(self, lane: impl Fn(usize) -> [u8; LANE]) -> Register {
        let halves = [self.0.lanes(&lane), self.0.lanes(|number| lane(number + 2))];
        // SAFETY: `self` proves AVX-512, and any bytes are a vector.
        Register(unsafe {
            let [low, high]: [__m256i; 2] = core::mem::transmute(halves);
            _mm512_inserti64x4::<1>(_mm512_castsi256_si512(low), high)
        })
    }
}

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Register(__m512i);

impl Register {
    operations! {
        pub fn min_64(a, b) -> Self = _mm512_min_epu64(a, b);
        pub fn look_up_64(table, indices) -> Self = _mm512_permutexvar_epi64(indices, table);
        pub fn bytes_at(words, bits) -> Self = _mm512_multishift_epi64_epi8(bits, words);
        fn unzip_lanes(a, b) -> Pair = [_mm512_shuffle_i64x2::<0x88>(a, b), _mm512_shuffle_i64x2::<0xDD>(a, b)];
    }

    /// The least word, as an unsigned number.
    #[inline(always)]
    pub fn least_64(self) -> u64 {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_reduce_min_epu64(self.0) }
    }

    /// The words that differ from `other`'s, moved to the front, and their number.
    #[inline(always)]
    pub fn unequal_64(self, other: Register) -> (Register, usize) {
        // SAFETY: `self` proves AVX-512.
        unsafe {
            let differ = _mm512_cmpneq_epi64_mask(self.0, other.0);
            (Register(_mm512_maskz_compress_epi64(differ, self.0)), differ.count_ones() as usize)
        }
    }
}

impl Elementwise for Register {
    operations! {
        fn and(a, b) -> Self = _mm512_and_si512(a, b);
        fn or(a, b) -> Self = _mm512_or_si512(a, b);
        fn xor(a, b) -> Self = _mm512_xor_si512(a, b);
        fn and_not(a, b) -> Self = _mm512_andnot_si512(b, a);
        fn eq(a, b) -> Self = _mm512_movm_epi8(_mm512_cmpeq_epi8_mask(a, b));
        fn select(mask, set, clear) -> Self =
            _mm512_mask_blend_epi8(_mm512_movepi8_mask(mask), clear, set);
        fn clear_where(a, mask) -> Self = {
            // Hide the zero from the optimiser, which would otherwise invert the mask first. That
            // gains 10% on a tilt left.
            let zero = xor(_mm512_setzero_si512(), _mm512_setzero_si512());
            _mm512_mask_blend_epi8(_mm512_movepi8_mask(mask), a, zero)
        };
    }
}

impl Vector for Register {
    operations! {
        fn sub(a, b) -> Self = _mm512_sub_epi8(a, b);
        fn add(a, b) -> Self = _mm512_add_epi8(a, b);
        fn greater(a, b) -> Self = _mm512_movm_epi8(_mm512_cmpgt_epi8_mask(a, b));
        fn mul_high_16(a, b) -> Self = _mm512_mulhi_epu16(a, b);
        fn eq_32(a, b) -> Self = _mm512_maskz_set1_epi32(_mm512_cmpeq_epi32_mask(a, b), -1);
        fn eq_64(a, b) -> Self = _mm512_maskz_set1_epi64(_mm512_cmpeq_epi64_mask(a, b), -1);
        fn max_32(a, b) -> Self = _mm512_max_epu32(a, b);
        fn shift_left_32(a; bits) -> Self = _mm512_sll_epi32(a, _mm_cvtsi32_si128(bits));
        fn shift_right_32(a; bits) -> Self = _mm512_srl_epi32(a, _mm_cvtsi32_si128(bits));
        fn intersects(a, b) -> bool = _mm512_test_epi32_mask(a, b) != 0;
        fn increment_where(a, mask) -> Self =
            // A plain addition would be rewritten to expand the mask into a vector first.
            _mm512_mask_adds_epu8(a, _mm512_movepi8_mask(mask), a, _mm512_set1_epi8(1));
        fn shuffle(a, indices) -> Self = shuffle(a, indices);
        fn zip_8(a, b) -> Pair = [_mm512_unpacklo_epi8(a, b), _mm512_unpackhi_epi8(a, b)];
        fn zip_16(a, b) -> Pair = [_mm512_unpacklo_epi16(a, b), _mm512_unpackhi_epi16(a, b)];
        fn zip_32(a, b) -> Pair = [_mm512_unpacklo_epi32(a, b), _mm512_unpackhi_epi32(a, b)];
        fn zip_64(a, b) -> Pair = [_mm512_unpacklo_epi64(a, b), _mm512_unpackhi_epi64(a, b)];
        fn unzip_32(a, b) -> Pair = {
            let (a, b) = (_mm512_castsi512_ps(a), _mm512_castsi512_ps(b));
            let even = _mm512_shuffle_ps::<0b10_00_10_00>(a, b);
            let odd = _mm512_shuffle_ps::<0b11_01_11_01>(a, b);
            [_mm512_castps_si512(even), _mm512_castps_si512(odd)]
        };
        fn pack_nibbles(a, b) -> Self = {
            let weights = _mm512_set1_epi16(16 << 8 | 1);
            _mm512_packus_epi16(_mm512_maddubs_epi16(a, weights), _mm512_maddubs_epi16(b, weights))
        };
    }

    #[inline(always)]
    unsafe fn stream(self, to: *mut Self) {
        // SAFETY: `self` proves AVX-512, and `stream` requires a valid address and a later fence.
        unsafe { _mm512_stream_si512(to.cast(), self.0) }
    }

    #[inline(always)]
    fn by_lane<const N: usize>(mut vectors: [Self; N]) -> [Self; N] {
        for _ in 0..2 {
            let before = vectors;
            for i in 0..N / 2 {
                [vectors[i], vectors[N / 2 + i]] = before[2 * i].unzip_lanes(before[2 * i + 1]);
            }
        }
        vectors
    }
}

opaque!("avx512bw", __m512i, zmm_reg, shuffle = "vpshufb", xor = "vpxord");
