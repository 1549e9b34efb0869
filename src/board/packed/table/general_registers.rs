//! Assembles table entries into boards in general registers.

use super::RowTable;
use crate::{Direction, board::packed::nibbles};

impl<const WORDS: usize> RowTable<WORDS> {
    /// The board for one direction, from each word of the entries, with no branch on it.
    #[inline(always)]
    pub fn one(&self, grid: u64, dir: Direction) -> [u64; 2] {
        let (vertical, side) = (dir.is_vertical(), u32::from(dir.is_reversed()));
        [self.board(grid, vertical, side), self.board(grid, vertical, side + 2)]
    }

    /// Both boards for one axis, from the first word.
    #[inline(always)]
    pub fn pair(&self, grid: u64, vertical: bool) -> [u64; 2] {
        [self.board(grid, vertical, 0), self.board(grid, vertical, 1)]
    }

    #[inline(always)]
    fn board(&self, grid: u64, vertical: bool, part: u32) -> u64 {
        let entries = self.entries(nibbles::rows(nibbles::transpose_if(vertical, grid)));
        nibbles::transpose_if(vertical, join(entries, part))
    }

    /// The boards for up, down, left and right, from each word of the entries.
    #[inline(always)]
    pub fn all(&self, grid: u64) -> [[u64; 4]; 2] {
        let rows = self.entries(nibbles::rows(grid));
        let columns = self.entries(nibbles::columns(grid));
        let vertical = |part| nibbles::transpose(join(columns, part));
        [
            [vertical(0), vertical(1), join(rows, 0), join(rows, 1)],
            [vertical(2), vertical(3), join(rows, 2), join(rows, 3)],
        ]
    }
}

/// The board from one of the four packed rows of each entry.
#[inline(always)]
fn join([a, b, c, d]: [u64; 4], part: u32) -> u64 {
    let row = |entry: u64| (entry >> (16 * part)) as u16;
    nibbles::from_rows([row(a), row(b), row(c), row(d)])
}
