//! Little-endian AArch64 with NEON: one lane.

use super::{Elementwise, Simd, Vector, operations};
use core::arch::{aarch64::*, asm};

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

    #[inline(always)]
    fn neon(self) -> Option<Neon> {
        Some(self)
    }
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
        fn eq(a, b) -> Self = hidden(vceqq_u8(a, b));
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
        fn high_nibbles(a, _low_nibbles) -> Self = vshrq_n_u8::<4>(a);
        fn join_nibbles(low, high) -> Self = vsliq_n_u8::<4>(low, high);
    }
}

/// For the batch steps that only NEON takes.
impl Register {
    operations! {
        pub fn min_64(a, b) -> Self = vbslq_u8(wide!(64, vcgtq_u64(a, b)), b, a);
        pub fn swap_nibbles(a) -> Self = vsriq_n_u8::<4>(vshlq_n_u8::<4>(a), a);
    }

    /// The even bytes of 32, and the odd ones.
    ///
    /// # Safety
    /// The bytes are readable.
    #[inline(always)]
    pub unsafe fn load_unzipped(from: *const u8) -> [Register; 2] {
        // SAFETY: the caller's address is readable.
        let uint8x16x2_t(even, odd) = unsafe { vld2q_u8(from) };
        [Register(even), Register(odd)]
    }

    /// Undoes `load_unzipped`.
    ///
    /// # Safety
    /// The 32 bytes are writable.
    #[inline(always)]
    pub unsafe fn store_zipped([even, odd]: [Register; 2], to: *mut u8) {
        // SAFETY: the caller's address is writable.
        unsafe { vst2q_u8(to, uint8x16x2_t(even.0, odd.0)) }
    }
}

/// For calls on one board. `sse2.rs` documents these.
impl Register {
    operations! {
        pub fn add_32(a, b) -> Self = wide!(32, vaddq_u32(a, b));
        pub fn power_of_two_32(a) -> Self =
            vreinterpretq_u8_u32(vshlq_u32(vdupq_n_u32(1), vreinterpretq_s32_u8(a)));
        pub fn high_half(a) -> Self = vextq_u8::<8>(a, a);
        pub fn is_zero(a) -> bool = vmaxvq_u32(vreinterpretq_u32_u8(a)) == 0;
        pub fn trade_nibbles(a, b) -> Pair = [vsliq_n_u8::<4>(a, b), vsriq_n_u8::<4>(b, a)];
    }

    #[inline(always)]
    pub fn logarithms([a, b, c, d]: [Register; 4]) -> Register {
        // SAFETY: this file is compiled only for targets with NEON.
        unsafe {
            let zeros =
                |words: Register| vreinterpretq_u8_u32(vclzq_u32(vreinterpretq_u32_u8(words.0)));
            let pack = |a, b| vuzp1q_u8(zeros(a), zeros(b));
            Register(vqsubq_u8(vdupq_n_u8(31), vuzp1q_u8(pack(a, b), pack(c, d))))
        }
    }

    #[inline(always)]
    pub fn transposed(self) -> Register {
        self.shuffle(Register::from_bytes([0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15]))
    }

    #[inline(always)]
    pub fn skip_bytes<const COUNT: i32>(self) -> Register {
        // SAFETY: this file is compiled only for targets with NEON.
        Register(unsafe { vextq_u8::<COUNT>(self.0, vdupq_n_u8(0)) })
    }

    #[inline(always)]
    pub fn equal_bits(self, other: Register) -> u16 {
        let weights =
            Register::from_bytes([1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128]);
        let bits = self.eq(other).and(weights);
        let pairs = bits.zip_8(bits.high_half())[0];
        // SAFETY: this file is compiled only for targets with NEON.
        unsafe { vaddvq_u16(vreinterpretq_u16_u8(pairs.0)) }
    }
}

/// Hides where a mask came from. The optimiser would rebuild it after each branch, and recombine
/// masks into longer code. It saves 7% of the instructions of a checked batch.
#[inline(always)]
fn hidden(mut mask: uint8x16_t) -> uint8x16_t {
    // SAFETY: the assembly is empty.
    unsafe { asm!("/* {:v} */", inout(vreg) mask, options(pure, nomem, nostack, preserves_flags)) }
    mask
}
