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
    fn by_columns(&self, columns: [u16; 4]) -> Grids {
        let [a, b, c, d] = self.load(columns);
        // A byte holds two cells of one column. Trading nibbles between even and odd columns
        // turns those into two cells of one row.
        let (even_columns, odd_columns) = (a.zip_8(c)[0], b.zip_8(d)[0]);
        let [even_rows, odd_rows] = even_columns.trade_nibbles(odd_columns);
        grids(even_rows.zip_16(odd_rows))
    }

    #[inline(always)]
    fn load(&self, [a, b, c, d]: [u16; 4]) -> [Guaranteed; 4] {
        [self.load_entry(a), self.load_entry(b), self.load_entry(c), self.load_entry(d)]
    }

    #[cfg(x86_vectors)]
    #[inline(always)]
    fn load_entry(&self, line: u16) -> Guaranteed {
        Guaranteed::from_low_half(self.entry(line))
    }

    /// One instruction, where the intrinsics take three.
    #[cfg(neon_vectors)]
    #[allow(unsafe_code)]
    #[inline(always)]
    fn load_entry(&self, line: u16) -> Guaranteed {
        const { assert!(WORDS == super::ROWS || WORDS == 2 * super::ROWS) };
        let (start, index) = (self.0.as_ptr(), usize::from(line));
        let entry: core::arch::aarch64::uint8x16_t;
        macro_rules! load {
            ($instruction:literal) => {
                core::arch::asm!($instruction, lateout(vreg) entry, in(reg) start, in(reg) index,
                    options(pure, readonly, nostack, preserves_flags))
            };
        }
        // SAFETY: the table has 65536 entries of that size, and any bits are a register.
        unsafe {
            match WORDS / super::ROWS {
                1 => load!("ldr {0:s}, [{1:x}, {2:x}, lsl #2]"),
                _ => load!("ldr {0:d}, [{1:x}, {2:x}, lsl #3]"),
            }
            core::mem::transmute(entry)
        }
    }
}

#[inline(always)]
fn grids([first, second]: [Guaranteed; 2]) -> Grids {
    [first.to_halves(), second.to_halves()]
}
