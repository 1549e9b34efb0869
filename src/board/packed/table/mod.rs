//! The 65536-entry tables that build.rs generates, and their look-ups.
//!
//! A table is indexed by one packed row. A column is looked up as a row of the transpose, where
//! left means up and right means down.

#[cfg(not(x86_vectors))]
mod general_registers;
#[cfg(x86_vectors)]
mod vector_registers;

use crate::Direction;

const ROWS: usize = 1 << 16;

macro_rules! generated {
    ($file:literal) => {
        *include_bytes!(concat!(env!("OUT_DIR"), "/", $file))
    };
}

/// For each row, a pair of little-endian packed rows.
#[repr(C, align(64))]
pub struct RowTable([u8; 4 * ROWS]);

/// The row after a capped tilt left, and after one right.
pub static TILTED: RowTable = RowTable(generated!("tilted.bin"));

/// The tiles that a capped tilt left makes, and those that one right makes.
pub static MERGED: RowTable = RowTable(generated!("merged.bin"));

/// For left and for right: the row after the capped tilt, and a row with 1 in the cell of a tile
/// that overflows. So the look-ups that tilt a board also check it.
static CHECKED: [RowTable; 2] =
    [RowTable(generated!("checked_left.bin")), RowTable(generated!("checked_right.bin"))];

impl RowTable {
    /// The entries for four rows, each with the first of its pair in the low half.
    #[inline(always)]
    fn entries(&self, [a, b, c, d]: [u16; 4]) -> [u32; 4] {
        let entry = |row: u16| {
            let bytes = &self.0[4 * usize::from(row)..][..4];
            u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]])
        };
        [entry(a), entry(b), entry(c), entry(d)]
    }
}

/// The board after a capped tilt, and a grid that marks the tiles that overflow.
#[inline(always)]
pub fn checked_tilt(grid: u64, dir: Direction) -> [u64; 2] {
    CHECKED[usize::from(dir.is_reversed())].pair(grid, dir.is_vertical())
}
