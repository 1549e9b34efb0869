//! Little-endian AArch64 with NEON: one lane.

use super::{Elementwise, Simd, Vector, operations};
use core::arch::aarch64::*;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Neon(());

impl Neon {
    /// This file is compiled only for targets that guarantee NEON.
    pub fn detect() -> Option<Neon> {
        Some(Neon(()))
    }
}

impl Simd for Neon {
    type Vector = Register;
}

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Register(uint8x16_t);

/// Applies an intrinsic for wider elements to two vectors of bytes.
macro_rules! wide {
    (16, $op:ident($a:expr, $b:expr)) => {
        vreinterpretq_u8_u16($op(vreinterpretq_u16_u8($a), vreinterpretq_u16_u8($b)))
    };
    (32, $op:ident($a:expr, $b:expr)) => {
        vreinterpretq_u8_u32($op(vreinterpretq_u32_u8($a), vreinterpretq_u32_u8($b)))
    };
    (64, $op:ident($a:expr, $b:expr)) => {
        vreinterpretq_u8_u64($op(vreinterpretq_u64_u8($a), vreinterpretq_u64_u8($b)))
    };
}

impl Elementwise for Register {
    operations! {
        fn and(a, b) -> Self = vandq_u8(a, b);
        fn or(a, b) -> Self = vorrq_u8(a, b);
        fn xor(a, b) -> Self = veorq_u8(a, b);
        fn and_not(a, b) -> Self = vbicq_u8(a, b);
        fn eq(a, b) -> Self = vceqq_u8(a, b);
        fn select(mask, set, clear) -> Self = vbslq_u8(mask, set, clear);
    }
}

impl Vector for Register {
    operations! {
        fn sub(a, b) -> Self = vsubq_u8(a, b);
        fn add(a, b) -> Self = vaddq_u8(a, b);
        fn greater(a, b) -> Self = vcgtq_s8(vreinterpretq_s8_u8(a), vreinterpretq_s8_u8(b));
        fn mul_high_16(a, b) -> Self = {
            let (a, b) = (vreinterpretq_u16_u8(a), vreinterpretq_u16_u8(b));
            let (low, high) = (vmull_u16(vget_low_u16(a), vget_low_u16(b)), vmull_high_u16(a, b));
            wide!(16, vuzp2q_u16(vreinterpretq_u8_u32(low), vreinterpretq_u8_u32(high)))
        };
        fn eq_32(a, b) -> Self = wide!(32, vceqq_u32(a, b));
        fn eq_64(a, b) -> Self = wide!(64, vceqq_u64(a, b));
        fn max_32(a, b) -> Self = wide!(32, vmaxq_u32(a, b));
        fn shift_left_32(a; bits) -> Self =
            vreinterpretq_u8_u32(vshlq_u32(vreinterpretq_u32_u8(a), vdupq_n_s32(bits)));
        fn shift_right_32(a; bits) -> Self =
            vreinterpretq_u8_u32(vshlq_u32(vreinterpretq_u32_u8(a), vdupq_n_s32(-bits)));
        fn intersects(a, b) -> bool = vmaxvq_u32(vreinterpretq_u32_u8(vandq_u8(a, b))) != 0;
        fn shuffle(a, indices) -> Self = vqtbl1q_u8(a, indices);
        fn zip_8(a, b) -> Pair = [vzip1q_u8(a, b), vzip2q_u8(a, b)];
        fn zip_16(a, b) -> Pair = [wide!(16, vzip1q_u16(a, b)), wide!(16, vzip2q_u16(a, b))];
        fn zip_32(a, b) -> Pair = [wide!(32, vzip1q_u32(a, b)), wide!(32, vzip2q_u32(a, b))];
        fn zip_64(a, b) -> Pair = [wide!(64, vzip1q_u64(a, b)), wide!(64, vzip2q_u64(a, b))];
        fn unzip_32(a, b) -> Pair = [wide!(32, vuzp1q_u32(a, b)), wide!(32, vuzp2q_u32(a, b))];
        fn pack_nibbles(a, b) -> Self = vsliq_n_u8::<4>(vuzp1q_u8(a, b), vuzp2q_u8(a, b));
    }
}
