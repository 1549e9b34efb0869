//! Sets of cells in a `u64`: a nibble for each cell, which is 1 for a member and 0 otherwise.

/// 1 in every nibble.
pub const ONES: u64 = 0x1111_1111_1111_1111;
pub const EVEN_NIBBLES: u64 = 0x0F0F_0F0F_0F0F_0F0F;

/// 1 in each nibble that is 0 in `grid`, and 0 in the others.
#[inline(always)]
pub const fn zero_flags(grid: u64) -> u64 {
    let pairs = grid | grid >> 2;
    !(pairs | pairs >> 1) & ONES
}

/// The sum of 16 nibbles that are each 0 or 1. `popcnt` gains over a third, but the default x86-64
/// target has none.
#[inline(always)]
pub const fn count_flags(flags: u64) -> u32 {
    if cfg!(target_feature = "popcnt") {
        return flags.count_ones();
    }
    (((flags + (flags >> 4)) & EVEN_NIBBLES).wrapping_mul(0x0101_0101_0101_0101) >> 56) as u32
}
