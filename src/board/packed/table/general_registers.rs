//! Assembles table entries into grids in general registers.

use super::RowTable;
use crate::board::packed::nibbles;

impl<const WORDS: usize> RowTable<WORDS> {
    /// The grid from one half of each line's entry. The second word has the halves 2 and 3.
    #[inline(always)]
    pub(super) fn join(&self, [a, b, c, d]: [u16; 4], half: u32) -> u64 {
        let row = |line| (self.entry(line) >> (16 * half)) as u16;
        nibbles::from_rows([row(a), row(b), row(c), row(d)])
    }

    /// For each word, four grids: the columns' low and high halves, and then the rows'.
    #[cfg(not(neon_vectors))]
    #[inline(always)]
    pub fn both_axes(&self, grid: u64) -> [[u64; 4]; 2] {
        let vertical = |half| nibbles::transpose(self.join(nibbles::columns(grid), half));
        let horizontal = |half| self.join(nibbles::rows(grid), half);
        [
            [vertical(0), vertical(1), horizontal(0), horizontal(1)],
            [vertical(2), vertical(3), horizontal(2), horizontal(3)],
        ]
    }
}
