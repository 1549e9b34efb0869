//! Moving nibbles, bytes and words between the vectors of a step.

use super::{Block, each};
use crate::simd::{Elementwise, Simd, Vector};

/// The low and the high nibble of each byte.
#[cfg_attr(optimised, inline(always))]
pub fn split<S: Simd>(simd: S, bytes: S::Vector) -> [S::Vector; 2] {
    [bytes.and(simd.splat(0x0F)), bytes.high_nibbles(simd.splat(0x0F))]
}

/// Undoes [`split`].
#[cfg_attr(optimised, inline(always))]
pub fn join<V: Vector>(low: V, high: V) -> V {
    low.join_nibbles(high)
}

/// A vector for each of the two packed boards in a lane, with a byte for each cell.
#[cfg_attr(optimised, inline(always))]
pub fn unpack<S: Simd>(simd: S, boards: S::Vector) -> [S::Vector; 2] {
    let [low, high] = split(simd, boards);
    low.zip_8(high)
}

/// Moves the cells of each unpacked board as `sources` says.
#[cfg_attr(optimised, inline(always))]
pub fn permute<S: Simd>(simd: S, boards: Block<S>, sources: [u8; 16]) -> Block<S> {
    each!(i in [0, 1, 2, 3] => boards[i].shuffle(simd.repeat(sources)))
}

/// Word `j` of vector `i` becomes word `i` of vector `j`, in each lane.
#[cfg_attr(optimised, inline(always))]
pub fn transpose_words<V: Vector>([a, b, c, d]: [V; 4]) -> [V; 4] {
    let ([ab_low, ab_high], [cd_low, cd_high]) = (a.zip_32(b), c.zip_32(d));
    let ([a, b], [c, d]) = (ab_low.zip_64(cd_low), ab_high.zip_64(cd_high));
    [a, b, c, d]
}

/// A perfect shuffle of bytes, or of 16-bit words: it rotates the bits of each one's position by
/// one.
#[cfg_attr(optimised, inline(always))]
pub fn riffle<V: Vector, const N: usize>(vectors: [V; N], of_words: bool) -> [V; N] {
    let mut riffled = vectors;
    for i in 0..N / 2 {
        let (first, second) = (vectors[i], vectors[i + N / 2]);
        [riffled[2 * i], riffled[2 * i + 1]] =
            if of_words { first.zip_16(second) } else { first.zip_8(second) };
    }
    riffled
}
