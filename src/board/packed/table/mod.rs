//! The 65536-entry tables that build.rs generates, and their look-ups.
//!
//! A table is indexed by one packed line: a row, or a column as a row of the transpose, where left
//! means up and right means down. An entry has one or two *words*, and a word has a packed line in
//! each *half*. A look-up makes a grid from the same half of four entries. What that grid means
//! depends on the table, as each says below.
//!
//! | | x86-64 | AArch64 | other targets |
//! |---|---|---|---|
//! | `both_axes` | SSE2 | NEON | general registers |
//! | `one_direction` | picks from `both_axes` | general registers | general registers |

#[cfg(not(x86_vectors))]
mod general_registers;
mod one_direction;
#[cfg(any(x86_vectors, neon_vectors))]
mod vector_registers;
#[cfg(x86_vectors)]
mod x86_columns;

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

/// An entry for each packed line.
#[repr(C, align(64))]
pub struct RowTable<const WORDS: usize>(pub [u32; WORDS]);

/// The row after a capped tilt left in the low half, and after one right in the high half. So
/// `both_axes` gives up, down, left and right.
pub static TILTED: RowTable<ROWS> = generated!("tilted.bin");

/// The same, and a second word with the tiles that each of the two makes.
pub static WITH_MERGED: RowTable<{ 2 * ROWS }> = generated!("with_merged.bin");

impl<const WORDS: usize> RowTable<WORDS> {
    const fn from_le(mut words: [u32; WORDS]) -> Self {
        let mut at = 0;
        while cfg!(target_endian = "big") && at < WORDS {
            words[at] = words[at].swap_bytes();
            at += 1;
        }
        RowTable(words)
    }

    /// The first word is in the low half.
    #[inline(always)]
    fn entry(&self, line: u16) -> u64 {
        let words_each = WORDS / ROWS;
        let words = &self.0[usize::from(line) * words_each..];
        u64::from(words[0]) | if words_each > 1 { u64::from(words[1]) << 32 } else { 0 }
    }
}
