//! Assembles table entries into boards with SSE2 or NEON, where the target guarantees one.
//!
//! One register holds the boards for two opposite directions. On x86-64 that makes all four
//! directions about twice as fast as in general registers.

use super::RowTable;
use crate::board::packed::nibbles;
use crate::simd::Guaranteed;
#[cfg(neon_vectors)]
use crate::simd::Vector;

/// The two boards of an axis, from each word of the entries.
type Sides = [[u64; 2]; 2];

impl<const WORDS: usize> RowTable<WORDS> {
    /// The boards for up, down, left and right, from each word of the entries.
    #[inline(always)]
    pub fn all(&self, grid: u64) -> [[u64; 4]; 2] {
        let rows = self.left_and_right(nibbles::rows(grid));
        let columns = self.up_and_down(nibbles::columns(grid));
        let four = |[up, down]: [u64; 2], [left, right]: [u64; 2]| [up, down, left, right];
        [four(columns[0], rows[0]), four(columns[1], rows[1])]
    }

    #[inline(always)]
    fn left_and_right(&self, rows: [u16; 4]) -> Sides {
        let [a, b, c, d] = self.load(rows);
        let (top, bottom) = (a.zip_16(b)[0], c.zip_16(d)[0]);
        sides(top.zip_32(bottom))
    }

    #[inline(always)]
    pub(super) fn up_and_down(&self, columns: [u16; 4]) -> Sides {
        let [a, b, c, d] = self.load(columns);
        // A byte holds two cells of one column. Trading nibbles between even and odd columns
        // turns those into two cells of one row.
        let (even_columns, odd_columns) = (a.zip_8(c)[0], b.zip_8(d)[0]);
        let [even_rows, odd_rows] = even_columns.trade_nibbles(odd_columns);
        sides(even_rows.zip_16(odd_rows))
    }

    #[inline(always)]
    fn load(&self, [a, b, c, d]: [u16; 4]) -> [Guaranteed; 4] {
        let entry = |line| Guaranteed::load_entry(&self.0, line);
        [entry(a), entry(b), entry(c), entry(d)]
    }
}

#[inline(always)]
fn sides([first, second]: [Guaranteed; 2]) -> Sides {
    [first.to_halves(), second.to_halves()]
}
