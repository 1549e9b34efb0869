//! The least of several long numbers, for many sets of them at once.
//!
//! It finds the *greatest*, so callers [`invert`] all bits on the way in and out. That way a number
//! drops out of the race by being masked to 0, which takes one instruction.

use crate::simd::{Elementwise, Simd, Vector};

/// Each number is `DIGITS` vectors of 32-bit digits, the least significant first. `N` is a power
/// of two.
#[cfg_attr(optimised, inline(always))]
pub fn greatest<V: Vector, const DIGITS: usize, const N: usize>(
    numbers: [[V; DIGITS]; N],
) -> [V; DIGITS] {
    let mut winner = numbers[0];
    let mut in_race = [winner[0].eq_32(winner[0]); N];
    for place in (0..DIGITS).rev() {
        let mut digits = in_race;
        for i in 0..N {
            digits[i] = numbers[i][place].and(in_race[i]);
        }
        // A tournament has less latency than a running maximum: entry `i` is the winner of `2i` and
        // `2i + 1`.
        let mut rounds = [digits; 2];
        let tree = rounds.as_flattened_mut();
        for i in (1..N).rev() {
            tree[i] = tree[2 * i].max_32(tree[2 * i + 1]);
        }
        winner[place] = tree[1];
        for i in 0..N {
            in_race[i] = in_race[i].and(digits[i].eq_32(winner[place]));
        }
    }
    winner
}

#[cfg_attr(optimised, inline(always))]
pub fn invert<S: Simd, const N: usize>(simd: S, mut vectors: [S::Vector; N]) -> [S::Vector; N] {
    for vector in &mut vectors {
        *vector = vector.xor(simd.splat(0xFF));
    }
    vectors
}
