//! Assembles table entries into boards in general registers.

use super::RowTable;
use crate::{board::packed::nibbles, simd::table_entry};

impl<const WORDS: usize> RowTable<WORDS> {
    /// The board from one of the four packed rows of each line's entry.
    #[inline(always)]
    pub(super) fn join(&self, [a, b, c, d]: [u16; 4], part: u32) -> u64 {
        let row = |line| (table_entry(&self.0, line) >> (16 * part)) as u16;
        nibbles::from_rows([row(a), row(b), row(c), row(d)])
    }

    /// The boards for up, down, left and right, from each word of the entries.
    #[cfg(not(neon_vectors))]
    #[inline(always)]
    pub fn all(&self, grid: u64) -> [[u64; 4]; 2] {
        let vertical = |part| nibbles::transpose(self.join(nibbles::columns(grid), part));
        let horizontal = |part| self.join(nibbles::rows(grid), part);
        [
            [vertical(0), vertical(1), horizontal(0), horizontal(1)],
            [vertical(2), vertical(3), horizontal(2), horizontal(3)],
        ]
    }
}
