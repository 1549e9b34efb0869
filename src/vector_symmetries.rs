//! Symmetries of packed boards with AVX-512, which moves any nibble to any place with no unpacking.

use crate::Symmetry;
use crate::simd::avx512::{Avx512, Register};
use crate::simd::{Elementwise, Simd, each};

/// A symmetry for each of eight boards: the bits at which each byte's two nibbles are found.
#[derive(Clone, Copy)]
pub struct Symmetries(Avx512, [Register; 2]);

impl Symmetries {
    /// Repeats `symmetries` until there are eight.
    #[cfg_attr(optimised, inline(always))]
    pub fn new<const N: usize>(simd: Avx512, symmetries: [Symmetry; N]) -> Symmetries {
        let offsets = each!(high in [0, 1] => simd.words(each!(i in [0, 1, 2, 3, 4, 5, 6, 7] => {
            let cells = symmetries[i % N].sources();
            u64::from_le_bytes(each!(byte in [0, 1, 2, 3, 4, 5, 6, 7] => {
                (4 * cells[2 * byte + high]).wrapping_sub(4 * high as u8)
            }))
        })));
        Symmetries(simd, offsets)
    }

    /// For each board, the one of these that its index names.
    #[cfg_attr(optimised, inline(always))]
    pub fn chosen(self, indices: [u64; 8]) -> Symmetries {
        Symmetries(self.0, each!(high in [0, 1] => self.1[high].look_up_64(self.0.words(indices))))
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn apply(self, boards: Register) -> Register {
        let Symmetries(simd, [low, high]) = self;
        boards.bytes_at(low).and(simd.splat(0x0F)).or(boards.bytes_at(high).and(simd.splat(0xF0)))
    }
}
