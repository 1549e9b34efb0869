//! Bit tricks on a `u64` seen as a 4x4 grid of nibbles, the top-left one lowest.

use crate::geometry::flags::{EVEN_NIBBLES, ONES, zero_flags};

pub const FIRST_COLUMN: u64 = 0x000F_000F_000F_000F;

#[inline(always)]
pub const fn rows(grid: u64) -> [u16; 4] {
    [grid as u16, (grid >> 16) as u16, (grid >> 32) as u16, (grid >> 48) as u16]
}

#[inline(always)]
pub const fn from_rows([a, b, c, d]: [u16; 4]) -> u64 {
    a as u64 | (b as u64) << 16 | (c as u64) << 32 | (d as u64) << 48
}

/// The rows of the transpose. A multiplication each is faster than transposing the whole grid.
#[cfg(not(x86_vectors))]
#[inline(always)]
pub const fn columns(grid: u64) -> [u16; 4] {
    [first_column(grid), first_column(grid >> 4), first_column(grid >> 8), first_column(grid >> 12)]
}

#[inline(always)]
const fn first_column(grid: u64) -> u16 {
    (first_column_on_top(grid) >> 48) as u16
}

/// Has the first column in its top 16 bits.
#[inline(always)]
pub const fn first_column_on_top(grid: u64) -> u64 {
    // Moves bit 16r to bit 48 + 4r. No two partial products overlap, so nothing carries.
    const GATHER: u64 = 1 << 48 | 1 << 36 | 1 << 24 | 1 << 12;
    (grid & FIRST_COLUMN).wrapping_mul(GATHER)
}

#[inline(always)]
pub const fn transpose(grid: u64) -> u64 {
    transpose_if(true, grid)
}

/// Has no branch, so an unpredictable `condition` costs nothing extra.
#[inline(always)]
pub const fn transpose_if(condition: bool, grid: u64) -> u64 {
    let enabled = (condition as u64).wrapping_neg();
    let swap = (grid ^ grid >> 12) & (0x0000_F0F0_0000_F0F0 & enabled);
    let grid = grid ^ swap ^ swap << 12;
    let swap = (grid ^ grid >> 24) & (0x0000_0000_FF00_FF00 & enabled);
    grid ^ swap ^ swap << 24
}

/// Alone, this is a quarter faster than the way that [`flips`] takes.
#[inline(always)]
pub const fn flip_left_right(grid: u64) -> u64 {
    const EVEN_BYTES: u64 = 0x00FF_00FF_00FF_00FF;
    let pairs = (grid & EVEN_NIBBLES) << 4 | grid >> 4 & EVEN_NIBBLES;
    (pairs & EVEN_BYTES) << 8 | pairs >> 8 & EVEN_BYTES
}

/// The grid, flipped left to right, flipped up to down, and flipped both ways.
#[inline(always)]
pub const fn flips(grid: u64) -> [u64; 4] {
    #[inline(always)]
    const fn flip_up_down(grid: u64) -> u64 {
        const EVEN_ROWS: u64 = 0x0000_FFFF_0000_FFFF;
        (grid & EVEN_ROWS).rotate_right(16) | (grid & !EVEN_ROWS).rotate_left(16)
    }
    let half_turn = ((grid & EVEN_NIBBLES) << 4 | grid >> 4 & EVEN_NIBBLES).swap_bytes();
    [grid, flip_up_down(half_turn), flip_up_down(grid), half_turn]
}

/// One bit for each of 16 nibbles that are 0 or 1.
#[inline(always)]
pub const fn compress_flags(flags: u64) -> u16 {
    let pairs = (flags | flags >> 3) & 0x0303_0303_0303_0303;
    first_column(pairs | pairs >> 6)
}

#[inline(always)]
pub const fn has_two_fifteens(grid: u64) -> bool {
    // Most boards have none, and this test for one is short: adding 1 clears the top bit of a 15,
    // and of a 14 only with the carry from a 15.
    if grid & !grid.wrapping_add(ONES) & ONES << 3 == 0 {
        return false;
    }
    !zero_flags(!grid).is_power_of_two()
}
