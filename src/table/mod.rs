//! The 65536-entry tables that build.rs generates, and their look-ups.
//!
//! A table is indexed by one packed row. A column is looked up as a row of the transpose, where
//! left means up and right means down.

#[cfg_attr(x86_vectors, path = "sse2.rs")]
#[cfg_attr(not(x86_vectors), path = "portable.rs")]
mod assemble;

use crate::nibbles;

const ROWS: usize = 1 << 16;

/// For each row, two little-endian packed rows under the capped rule: for left, then for right.
#[repr(C, align(64))]
pub struct RowTable([u8; 4 * ROWS]);

/// The row after the tilt.
pub static TILTED: RowTable = RowTable(*include_bytes!(concat!(env!("OUT_DIR"), "/tilted.bin")));

/// The tiles that the tilt makes.
pub static MERGED: RowTable = RowTable(*include_bytes!(concat!(env!("OUT_DIR"), "/merged.bin")));

/// Whether left and right are legal: bits 0 and 1 under the capped rule, 4 and 5 under the exact.
static LEGAL: [u8; ROWS] = *include_bytes!(concat!(env!("OUT_DIR"), "/legal.bin"));

impl RowTable {
    /// The entries for four rows, each with left in its low half and right in its high half.
    #[inline(always)]
    fn entries(&self, [a, b, c, d]: [u16; 4]) -> [u32; 4] {
        let entry = |row: u16| {
            let bytes = &self.0[4 * usize::from(row)..][..4];
            u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]])
        };
        [entry(a), entry(b), entry(c), entry(d)]
    }
}

/// The bits of the legal directions: the capped rule's in the low nibble, the exact in the high.
#[inline(always)]
pub fn legal_moves(grid: u64) -> u8 {
    let flags = |[a, b, c, d]: [u16; 4]| {
        LEGAL[a as usize] | LEGAL[b as usize] | LEGAL[c as usize] | LEGAL[d as usize]
    };
    flags(nibbles::columns(grid)) | flags(nibbles::rows(grid)) << 2
}
