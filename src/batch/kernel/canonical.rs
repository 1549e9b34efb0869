//! The least of eight images, for many boards at once.

use crate::batch::isa::Vector;

/// Each image is `N` vectors of 32-bit digits, the least significant first.
///
/// Returns the *greatest* image, so callers invert all bits on the way in and out. That way an
/// image drops out of the race by being masked to 0, which takes one instruction.
#[cfg_attr(optimised, inline(always))]
pub fn greatest<V: Vector, const N: usize>(plain: [[V; N]; 4], transposed: [[V; N]; 4]) -> [V; N] {
    let ([a, b, c, d], [e, f, g, h]) = (plain, transposed);
    let images = [a, b, c, d, e, f, g, h];
    let mut winner = a;
    let mut in_race = [a[0].eq_32(a[0]); 8];
    for place in (0..N).rev() {
        let digits = each!(i in [0, 1, 2, 3, 4, 5, 6, 7] => images[i][place].and(in_race[i]));
        let [a, b, c, d] = each!(i in [0, 2, 4, 6] => digits[i].max_32(digits[i + 1]));
        winner[place] = a.max_32(b).max_32(c.max_32(d));
        in_race =
            each!(i in [0, 1, 2, 3, 4, 5, 6, 7] => in_race[i].and(digits[i].eq_32(winner[place])));
    }
    winner
}

/// Reverses the bytes of each 32-bit word.
pub const REVERSE_WORDS: [u8; 16] = [3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12];
