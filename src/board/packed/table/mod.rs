//! The 65536-entry tables that build.rs generates, and their look-ups.
//!
//! A table is indexed by one packed row. A column is looked up as a row of the transpose, where
//! left means up and right means down.

#[cfg(not(x86_vectors))]
mod general_registers;
mod one_direction;
#[cfg(any(x86_vectors, neon_vectors))]
mod vector_registers;

use crate::Direction;

const ROWS: usize = 1 << 16;

macro_rules! generated {
    ($file:literal) => {{
        let bytes = *include_bytes!(concat!(env!("OUT_DIR"), "/", $file));
        #[allow(unsafe_code, clippy::missing_transmute_annotations)]
        // SAFETY: any bytes are valid `u32`s. Converting them one by one would add seconds to every
        // build.
        RowTable::from_le(unsafe { core::mem::transmute(bytes) })
    }};
}

/// One or two words for each row. A word is a pair of packed rows, the first in the low half.
#[repr(C, align(64))]
pub struct RowTable<const WORDS: usize>(pub [u32; WORDS]);

/// The row after a capped tilt left, and after one right.
pub static TILTED: RowTable<ROWS> = generated!("tilted.bin");

/// The same, and then the tiles that each of the two makes. One look-up gives both.
pub static WITH_MERGED: RowTable<{ 2 * ROWS }> = generated!("with_merged.bin");

/// For left and for right: the row after the capped tilt, and a row with 1 in the cell of a tile
/// that overflows. So the look-ups that tilt a board also check it.
static CHECKED: [RowTable<ROWS>; 2] =
    [generated!("checked_left.bin"), generated!("checked_right.bin")];

impl<const WORDS: usize> RowTable<WORDS> {
    const fn from_le(mut words: [u32; WORDS]) -> Self {
        let mut at = 0;
        while cfg!(target_endian = "big") && at < WORDS {
            words[at] = words[at].swap_bytes();
            at += 1;
        }
        RowTable(words)
    }
}

/// The board after a capped tilt, and a grid that marks the tiles that overflow.
#[inline(always)]
pub fn checked_tilt(grid: u64, dir: Direction) -> [u64; 2] {
    CHECKED[usize::from(dir.is_reversed())].pair(grid, dir.is_vertical())
}
