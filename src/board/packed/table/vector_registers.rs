//! Assembles table entries into grids with SSE2 or NEON, where the target guarantees one.
//!
//! One register holds the grids from both halves of a word. On x86-64 that makes all four
//! directions about twice as fast as in general registers.

use super::RowTable;
#[cfg(x86_vectors)]
use super::x86_columns::columns;
use crate::board::packed::nibbles;
use crate::simd::Guaranteed;
#[cfg(neon_vectors)]
use crate::{board::packed::nibbles::columns, simd::Vector};

/// For each word, the grids from its low and its high half.
type Grids = [[u64; 2]; 2];

impl<const WORDS: usize> RowTable<WORDS> {
    /// For each word, four grids: the columns' low and high halves, and then the rows'.
    #[inline(always)]
    pub fn both_axes(&self, grid: u64) -> [[u64; 4]; 2] {
        let rows = self.by_rows(nibbles::rows(grid));
        let columns = self.by_columns(columns(grid));
        let four = |[a, b]: [u64; 2], [c, d]: [u64; 2]| [a, b, c, d];
        [four(columns[0], rows[0]), four(columns[1], rows[1])]
    }

    #[inline(always)]
    fn by_rows(&self, rows: [u16; 4]) -> Grids {
        let [a, b, c, d] = self.load(rows);
        let (top, bottom) = (a.zip_16(b)[0], c.zip_16(d)[0]);
        grids(top.zip_32(bottom))
    }

    #[inline(always)]
    pub(super) fn by_columns(&self, columns: [u16; 4]) -> Grids {
        let [a, b, c, d] = self.load(columns);
        // A byte holds two cells of one column. Trading nibbles between even and odd columns
        // turns those into two cells of one row.
        let (even_columns, odd_columns) = (a.zip_8(c)[0], b.zip_8(d)[0]);
        let [even_rows, odd_rows] = even_columns.trade_nibbles(odd_columns);
        grids(even_rows.zip_16(odd_rows))
    }

    #[inline(always)]
    fn load(&self, [a, b, c, d]: [u16; 4]) -> [Guaranteed; 4] {
        let entry = |line| Guaranteed::load_entry(&self.0, line);
        [entry(a), entry(b), entry(c), entry(d)]
    }
}

#[inline(always)]
fn grids([first, second]: [Guaranteed; 2]) -> Grids {
    [first.to_halves(), second.to_halves()]
}
