//! Whether a tilt of a packed board overflows.
//!
//! It reads no table. Asking `rule::tilt_line` would take over ten times as long on a board with
//! two 32768 tiles.

use super::{Board, nibbles};
use crate::geometry::flags::zero_flags;
use crate::{Cell, Direction, Overflow};

impl Board {
    /// Fails if this tilt would merge two 32768 tiles.
    #[inline(always)]
    pub(in crate::board) fn check(self, dir: Direction) -> Result<(), Overflow> {
        /// This rare case is not inlined, so that it takes no registers from the common one.
        #[cold]
        #[inline(never)]
        fn one(grid: u64, dir: Direction) -> Result<(), Overflow> {
            first_overflow(grid, dir)
        }
        if nibbles::has_two_fifteens(self.0) { one(self.0, dir) } else { Ok(()) }
    }

    /// Fails as the first of the four tilts to fail does.
    #[inline(always)]
    pub(in crate::board) fn check_all(self) -> Result<(), Overflow> {
        #[cold]
        #[inline(never)]
        fn all(grid: u64) -> Result<(), Overflow> {
            // A direction overflows exactly if its opposite does.
            first_overflow(grid, Direction::Up)?;
            first_overflow(grid, Direction::Left)
        }
        if nibbles::has_two_fifteens(self.0) { all(self.0) } else { Ok(()) }
    }
}

/// A top tile overflows if the next tile in its line is one too.
#[inline(always)]
fn first_overflow(grid: u64, dir: Direction) -> Result<(), Overflow> {
    let (tops, gaps) = (zero_flags(!grid), zero_flags(grid));
    let nearer = |flags| one_cell_on(flags, dir as usize);
    let beside = nearer(tops);
    let across_one_gap = nearer(beside & gaps);
    let across_two_gaps = nearer(across_one_gap & gaps);
    let overflowing = tops & (beside | across_one_gap | across_two_gaps);
    if overflowing == 0 {
        return Ok(());
    }
    // Each line marks only the tile nearest the wall.
    let farther = |flags| one_cell_on(flags, dir as usize ^ 1);
    let behind_another = farther(overflowing | farther(overflowing));
    let cell = Cell::wrapping((overflowing & !behind_another).trailing_zeros() as usize / 4);
    Err(Overflow { dir, cell, exponent: Board::MAX_EXPONENT })
}

/// Moves every nibble by one cell in the direction with this number, and drops those at the wall.
#[inline(always)]
fn one_cell_on(grid: u64, dir: usize) -> u64 {
    const BITS: [u32; 4] = [16, 64 - 16, 4, 64 - 4];
    const REACHED: [u64; 4] = [!0 >> 16, !0 << 16, 0x0FFF_0FFF_0FFF_0FFF, 0xFFF0_FFF0_FFF0_FFF0];
    grid.rotate_right(BITS[dir]) & REACHED[dir]
}
