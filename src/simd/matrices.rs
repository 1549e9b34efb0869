//! Small 4x4 matrices in the vector registers that a target guarantees: SSE2 or NEON.
//!
//! `integers.rs` has the same interface for other targets.

#[cfg(neon_vectors)]
use super::Vector;
use super::{Elementwise, Guaranteed, operations};
use core::mem::transmute;

/// Eight bytes, each below 128 unless it is a mask. The rest of the register has no meaning.
#[derive(Clone, Copy)]
pub struct Bytes(Guaranteed);

/// Four 32-bit words.
#[derive(Clone, Copy)]
pub struct Words(Guaranteed);

/// Passes each operation on to the register. Only the comparison depends on the elements' width.
macro_rules! elementwise {
    ($elements:ident, $eq:ident) => {
        impl Elementwise for $elements {
            operations! {
                fn and(a, b) -> Self = a.and(b);
                fn or(a, b) -> Self = a.or(b);
                fn xor(a, b) -> Self = a.xor(b);
                fn and_not(a, b) -> Self = a.and_not(b);
                fn eq(a, b) -> Self = a.$eq(b);
                fn select(mask, set, clear) -> Self = mask.select(set, clear);
            }
        }
    };
}
elementwise!(Bytes, eq);
elementwise!(Words, eq_32);

impl Bytes {
    #[inline(always)]
    pub fn splat(byte: u8) -> Bytes {
        Bytes(Guaranteed::from_bytes([byte; 16]))
    }

    operations!(pub fn increment_where(a, mask) -> Self = a.sub(mask););

    /// The first byte lowest.
    #[inline(always)]
    pub fn to_bits(self) -> u64 {
        u128::from_le_bytes(self.0.to_bytes()) as u64
    }

    /// Vector `i` has row `i` of the matrix, and then its column `i`.
    #[inline(always)]
    pub fn rows_and_columns(matrix: [u8; 16]) -> [Bytes; 4] {
        let rows = Guaranteed::from_bytes(matrix);
        let [ab, cd] = rows.zip_32(rows.transposed());
        [Bytes(ab), Bytes(ab.high_half()), Bytes(cd), Bytes(cd.high_half())]
    }

    /// Undoes `rows_and_columns`: the matrix with those rows, and the one with those columns.
    #[inline(always)]
    pub fn to_matrices([Bytes(a), Bytes(b), Bytes(c), Bytes(d)]: [Bytes; 4]) -> [[u8; 16]; 2] {
        let by_rows = a.zip_32(b)[0].zip_64(c.zip_32(d)[0])[0];
        let by_columns = a.zip_8(b)[0].zip_16(c.zip_8(d)[0])[1];
        [by_rows.to_bytes(), by_columns.to_bytes()]
    }
}

#[inline(always)]
pub fn transpose(matrix: [u8; 16]) -> [u8; 16] {
    Guaranteed::from_bytes(matrix).transposed().to_bytes()
}

/// Bit `i` is set where byte `i` is `byte`.
#[inline(always)]
pub fn equal_to(matrix: [u8; 16], byte: u8) -> u16 {
    Guaranteed::from_bytes(matrix).equal_bits(Guaranteed::from_bytes([byte; 16]))
}

/// Bit `i` is set where byte `i` equals the one `DISTANCE` later. Those past the end are 0.
#[inline(always)]
pub fn equal_to_later<const DISTANCE: i32>(matrix: [u8; 16]) -> u16 {
    let bytes = Guaranteed::from_bytes(matrix);
    bytes.equal_bits(bytes.skip_bytes::<DISTANCE>())
}

/// Whether any byte has any of these bits.
#[inline(always)]
pub fn any_has(matrix: [u8; 16], bits: u8) -> bool {
    !Guaranteed::from_bytes(matrix).and(Guaranteed::from_bytes([bits; 16])).is_zero()
}

/// A byte for each nibble, the lowest first.
#[inline(always)]
pub fn from_nibbles(nibbles: u64) -> [u8; 16] {
    let (pairs, mask) = (Guaranteed::from_low_half(nibbles), Guaranteed::from_bytes([0x0F; 16]));
    pairs.and(mask).zip_8(pairs.high_nibbles(mask))[0].to_bytes()
}

/// Undoes `from_nibbles`.
#[inline(always)]
pub fn to_nibbles(matrix: [u8; 16]) -> u64 {
    let bytes = Guaranteed::from_bytes(matrix);
    bytes.pack_nibbles(bytes).to_halves()[0]
}

impl Words {
    #[inline(always)]
    pub fn new(words: [u32; 4]) -> Words {
        // SAFETY: any bits are a vector.
        Words(unsafe { transmute::<[u32; 4], Guaranteed>(words) })
    }

    #[inline(always)]
    pub fn to_array(self) -> [u32; 4] {
        // SAFETY: any bits are words.
        unsafe { transmute::<Guaranteed, [u32; 4]>(self.0) }
    }

    operations! {
        pub fn wrapping_add(a, b) -> Self = a.add_32(b);
        pub fn is_zero(a) -> bool = a.is_zero();
    }

    /// The base-2 logarithm of each word, which is a power of two or 0. 0 gives 0.
    #[inline(always)]
    pub fn logarithms([Words(a), Words(b), Words(c), Words(d)]: [Words; 4]) -> [u8; 16] {
        Guaranteed::logarithms([a, b, c, d]).to_bytes()
    }

    /// 2 to the power of each byte, which is below 32.
    #[inline(always)]
    pub fn powers_of_two(matrix: [u8; 16]) -> [Words; 4] {
        let zero = Guaranteed::from_bytes([0; 16]);
        let [top, bottom] = Guaranteed::from_bytes(matrix).zip_8(zero);
        let ([a, b], [c, d]) = (top.zip_16(zero), bottom.zip_16(zero));
        [a, b, c, d].map(|row| Words(row.power_of_two_32()))
    }

    #[inline(always)]
    pub fn transpose([Words(a), Words(b), Words(c), Words(d)]: [Words; 4]) -> [Words; 4] {
        let ([ab_low, ab_high], [cd_low, cd_high]) = (a.zip_32(b), c.zip_32(d));
        let ([a, b], [c, d]) = (ab_low.zip_64(cd_low), ab_high.zip_64(cd_high));
        [Words(a), Words(b), Words(c), Words(d)]
    }
}
