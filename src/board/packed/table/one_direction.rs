//! Looks up one direction, with no branch on which it is.

use super::RowTable;
use crate::Direction;
#[cfg(not(x86_vectors))]
use crate::board::packed::nibbles;

/// With a constant direction the compiler drops the other axis. With a varying one, the extra
/// look-ups cost far less than a mispredicted branch.
#[cfg(x86_vectors)]
impl<const WORDS: usize> RowTable<WORDS> {
    /// For each word, the grid from the half for this direction: low for up and left.
    #[inline(always)]
    pub fn one_direction(&self, grid: u64, dir: Direction) -> [u64; 2] {
        let [first, second] = self.both_axes(grid);
        [first[dir as usize], second[dir as usize]]
    }
}

/// Transposes the board only if the axis is vertical, by a mask and not a branch. Either axis is
/// then rows.
#[cfg(not(x86_vectors))]
impl<const WORDS: usize> RowTable<WORDS> {
    /// For each word, the grid from the half for this direction: low for up and left.
    ///
    /// NEON would save a quarter of a tilt up. But a tilt left would then wait twice as long for
    /// its result, or else a varying direction would take a sixth more instructions.
    #[inline(always)]
    pub fn one_direction(&self, grid: u64, dir: Direction) -> [u64; 2] {
        let (vertical, half) = (dir.is_vertical(), u32::from(dir.is_reversed()));
        let lines = nibbles::rows(nibbles::transpose_if(vertical, grid));
        let grid_of = |half| nibbles::transpose_if(vertical, self.join(lines, half));
        [grid_of(half), grid_of(half + 2)]
    }
}
