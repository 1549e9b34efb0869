//! WebAssembly with simd128: one lane.

use super::{Elementwise, Simd, Vector, operations};
use core::arch::wasm32::*;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Simd128(());

impl Simd128 {
    /// WebAssembly has no run-time detection: this file is compiled only with the feature on.
    pub fn detect() -> Option<Simd128> {
        Some(Simd128(()))
    }
}

impl Simd for Simd128 {
    type Vector = Register;
}

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Register(v128);

impl Elementwise for Register {
    operations! {
        fn and(a, b) -> Self = v128_and(a, b);
        fn or(a, b) -> Self = v128_or(a, b);
        fn xor(a, b) -> Self = v128_xor(a, b);
        fn and_not(a, b) -> Self = v128_andnot(a, b);
        fn eq(a, b) -> Self = u8x16_eq(a, b);
        fn select(mask, set, clear) -> Self = v128_bitselect(set, clear, mask);
    }
}

impl Vector for Register {
    operations! {
        fn sub(a, b) -> Self = u8x16_sub(a, b);
        fn add(a, b) -> Self = u8x16_add(a, b);
        fn greater(a, b) -> Self = i8x16_gt(a, b);
        fn mul_high_16(a, b) -> Self = {
            let (low, high) = (u32x4_extmul_low_u16x8(a, b), u32x4_extmul_high_u16x8(a, b));
            u16x8_shuffle::<1, 3, 5, 7, 9, 11, 13, 15>(low, high)
        };
        fn eq_32(a, b) -> Self = u32x4_eq(a, b);
        fn eq_64(a, b) -> Self = u64x2_eq(a, b);
        fn max_32(a, b) -> Self = u32x4_max(a, b);
        fn shift_left_32(a; bits) -> Self = u32x4_shl(a, bits as u32);
        fn shift_right_32(a; bits) -> Self = u32x4_shr(a, bits as u32);
        fn intersects(a, b) -> bool = v128_any_true(v128_and(a, b));
        fn shuffle(a, indices) -> Self = u8x16_swizzle(a, indices);
        fn zip_8(a, b) -> Pair = [
            u8x16_shuffle::<0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23>(a, b),
            u8x16_shuffle::<8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31>(a, b),
        ];
        fn zip_16(a, b) -> Pair = [
            u16x8_shuffle::<0, 8, 1, 9, 2, 10, 3, 11>(a, b),
            u16x8_shuffle::<4, 12, 5, 13, 6, 14, 7, 15>(a, b),
        ];
        fn zip_32(a, b) -> Pair =
            [u32x4_shuffle::<0, 4, 1, 5>(a, b), u32x4_shuffle::<2, 6, 3, 7>(a, b)];
        fn zip_64(a, b) -> Pair = [u64x2_shuffle::<0, 2>(a, b), u64x2_shuffle::<1, 3>(a, b)];
        fn unzip_32(a, b) -> Pair =
            [u32x4_shuffle::<0, 2, 4, 6>(a, b), u32x4_shuffle::<1, 3, 5, 7>(a, b)];
        fn pack_nibbles(a, b) -> Self = {
            let pairs = |v| v128_and(v128_or(v, u16x8_shr(v, 4)), u16x8_splat(0xFF));
            u8x16_narrow_i16x8(pairs(a), pairs(b))
        };
    }
}
