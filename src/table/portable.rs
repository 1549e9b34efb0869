//! Assembles table entries into boards in general registers.

use super::RowTable;
use crate::{direction::Direction, nibbles};

impl RowTable {
    /// The board for one direction, with no branch on it.
    #[inline(always)]
    pub fn one(&self, grid: u64, dir: Direction) -> u64 {
        let lines = nibbles::transpose_if(dir.is_vertical(), grid);
        let entries = self.entries(nibbles::rows(lines));
        nibbles::transpose_if(dir.is_vertical(), join(entries, dir.is_reversed()))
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
fn join([a, b, c, d]: [u32; 4], reversed: bool) -> u64 {
    let half = |entry: u32| (entry >> (16 * u32::from(reversed))) as u16;
    nibbles::from_rows([half(a), half(b), half(c), half(d)])
}
