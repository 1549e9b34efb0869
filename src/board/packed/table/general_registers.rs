//! Assembles table entries into boards in general registers.

use super::RowTable;
use crate::{Direction, board::packed::nibbles};

impl RowTable {
    /// The board for one direction, with no branch on it.
    #[inline(always)]
    pub fn one(&self, grid: u64, dir: Direction) -> u64 {
        self.half(grid, dir.is_vertical(), dir.is_reversed())
    }

    /// Both boards for one axis.
    #[inline(always)]
    pub fn pair(&self, grid: u64, vertical: bool) -> [u64; 2] {
        [self.half(grid, vertical, false), self.half(grid, vertical, true)]
    }

    #[inline(always)]
    fn half(&self, grid: u64, vertical: bool, second: bool) -> u64 {
        let entries = self.entries(nibbles::rows(nibbles::transpose_if(vertical, grid)));
        nibbles::transpose_if(vertical, join(entries, second))
    }

    /// The boards for up, down, left and right.
    #[inline(always)]
    pub fn all(&self, grid: u64) -> [u64; 4] {
        let rows = self.entries(nibbles::rows(grid));
        let columns = self.entries(nibbles::columns(grid));
        let up = nibbles::transpose(join(columns, false));
        let down = nibbles::transpose(join(columns, true));
        [up, down, join(rows, false), join(rows, true)]
    }
}

#[inline(always)]
fn join([a, b, c, d]: [u32; 4], second: bool) -> u64 {
    let half = |entry: u32| (entry >> (16 * u32::from(second))) as u16;
    nibbles::from_rows([half(a), half(b), half(c), half(d)])
}
