//! Small 4x4 matrices in plain integers, for any target. `matrices.rs` documents the interface.

use super::Elementwise;
pub use super::spread::from_nibbles;
use core::array;

const LOW_BITS: u64 = 0x0101_0101_0101_0101;
const HIGH_BITS: u64 = LOW_BITS << 7;

#[derive(Clone, Copy)]
pub struct Bytes(u64);

#[derive(Clone, Copy)]
pub struct Words([u32; 4]);

macro_rules! bitwise {
    ($($name:ident($a:ident, $b:ident) = $body:expr;)*) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            self.combine(other, |$a, $b| $body)
        }
    )*};
}

impl Elementwise for Bytes {
    bitwise! {
        and(a, b) = a & b;
        or(a, b) = a | b;
        xor(a, b) = a ^ b;
        and_not(a, b) = a & !b;
        eq(a, b) = zero_bytes(a ^ b) * 0xFF;
    }
}

impl Elementwise for Words {
    bitwise! {
        and(a, b) = a & b;
        or(a, b) = a | b;
        xor(a, b) = a ^ b;
        and_not(a, b) = a & !b;
        eq(a, b) = u32::from(a == b).wrapping_neg();
    }
}

/// 1 for each byte that is 0.
#[inline(always)]
fn zero_bytes(bytes: u64) -> u64 {
    (!(((bytes & !HIGH_BITS) + !HIGH_BITS) | bytes) & HIGH_BITS) >> 7
}

impl Bytes {
    #[inline(always)]
    fn combine(self, other: Bytes, operation: impl Fn(u64, u64) -> u64) -> Bytes {
        Bytes(operation(self.0, other.0))
    }

    #[inline(always)]
    pub fn splat(byte: u8) -> Bytes {
        Bytes(LOW_BITS * u64::from(byte))
    }

    #[inline(always)]
    pub fn increment_where(self, mask: Bytes) -> Bytes {
        Bytes(self.0.wrapping_add(mask.0 & LOW_BITS))
    }

    #[inline(always)]
    pub fn to_bits(self) -> u64 {
        self.0
    }

    #[inline(always)]
    pub fn rows_and_columns(matrix: [u8; 16]) -> [Bytes; 4] {
        let row = |matrix, i: usize| u64::from((u128::from_le_bytes(matrix) >> (32 * i)) as u32);
        let transposed = transpose(matrix);
        array::from_fn(|i| Bytes(row(matrix, i) | row(transposed, i) << 32))
    }

    #[inline(always)]
    pub fn to_matrices(vectors: [Bytes; 4]) -> [[u8; 16]; 2] {
        let matrix = |shift: u32| {
            let row = |i: usize| u128::from((vectors[i].0 >> shift) as u32) << (32 * i);
            (row(0) | row(1) | row(2) | row(3)).to_le_bytes()
        };
        [matrix(0), transpose(matrix(32))]
    }
}

/// Transposes each 2x2 corner, and then the corners.
#[inline(always)]
pub fn transpose(matrix: [u8; 16]) -> [u8; 16] {
    let corners = |half: u64| {
        let swap = (half ^ half >> 24) & 0xFF00_FF00;
        half ^ swap ^ swap << 24
    };
    let bits = u128::from_le_bytes(matrix);
    let (top, bottom) = (corners(bits as u64), corners((bits >> 64) as u64));
    let swap = (top >> 16 ^ bottom) & 0x0000_FFFF_0000_FFFF;
    (u128::from(top ^ swap << 16) | u128::from(bottom ^ swap) << 64).to_le_bytes()
}

#[inline(always)]
pub fn equal_to(matrix: [u8; 16], byte: u8) -> u16 {
    zero_bits(u128::from_le_bytes(matrix) ^ u128::from_le_bytes([byte; 16]))
}

#[inline(always)]
pub fn equal_to_later<const DISTANCE: i32>(matrix: [u8; 16]) -> u16 {
    let bits = u128::from_le_bytes(matrix);
    zero_bits(bits ^ bits >> (8 * DISTANCE))
}

/// A bit for each byte that is 0.
#[inline(always)]
fn zero_bits(bytes: u128) -> u16 {
    // The multiplication moves bit 8i to bit 56 + i.
    let half = |half: u64| (zero_bytes(half).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u16;
    half(bytes as u64) | half((bytes >> 64) as u64) << 8
}

#[inline(always)]
pub fn any_has(matrix: [u8; 16], bits: u8) -> bool {
    u128::from_le_bytes(matrix) & u128::from_le_bytes([bits; 16]) != 0
}

#[inline(always)]
pub fn to_nibbles(matrix: [u8; 16]) -> u64 {
    let half = |bytes: u64| {
        let pairs = (bytes | bytes >> 4) & 0x00FF_00FF_00FF_00FF;
        let rows = (pairs | pairs >> 8) & 0x0000_FFFF_0000_FFFF;
        (rows | rows >> 16) & 0xFFFF_FFFF
    };
    let bits = u128::from_le_bytes(matrix);
    half(bits as u64) | half((bits >> 64) as u64) << 32
}

impl Words {
    #[inline(always)]
    fn combine(self, other: Words, operation: impl Fn(u32, u32) -> u32) -> Words {
        Words(array::from_fn(|i| operation(self.0[i], other.0[i])))
    }

    #[inline(always)]
    pub fn new(words: [u32; 4]) -> Words {
        Words(words)
    }

    #[inline(always)]
    pub fn to_array(self) -> [u32; 4] {
        self.0
    }

    #[inline(always)]
    pub fn wrapping_add(self, other: Words) -> Words {
        self.combine(other, u32::wrapping_add)
    }

    #[inline(always)]
    pub fn is_zero(self) -> bool {
        self.0 == [0; 4]
    }

    #[inline(always)]
    pub fn logarithms(rows: [Words; 4]) -> [u8; 16] {
        array::from_fn(|at| (rows[at / 4].0[at % 4].trailing_zeros() % 32) as u8)
    }

    #[inline(always)]
    pub fn powers_of_two(matrix: [u8; 16]) -> [Words; 4] {
        let power = |at: usize| 1u32.wrapping_shl(matrix[at].into());
        array::from_fn(|row| Words(array::from_fn(|col| power(4 * row + col))))
    }

    #[inline(always)]
    pub fn transpose(rows: [Words; 4]) -> [Words; 4] {
        array::from_fn(|col| Words(array::from_fn(|row| rows[row].0[col])))
    }
}
