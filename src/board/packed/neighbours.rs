//! The legal moves of a packed board, from its pairs of neighbours.
//!
//! A tile can move toward its neighbour if that is empty or can merge with it. The top bit of each
//! nibble carries the answer for the pair that starts there. With SSE2 this beats a table of rows.

use crate::geometry::flags::ONES;

const LOW_BITS: u64 = 7 * ONES;
/// The top bit of each cell that has a neighbour below it.
const ABOVE_ANOTHER: u64 = 0x0000_8888_8888_8888;
/// The top bit of each cell that has a neighbour to its right.
const BESIDE_ANOTHER: u64 = 0x0888_0888_0888_0888;

/// A bit for each legal direction.
#[cfg(not(x86_vectors))]
#[inline(always)]
pub fn moves<const CAPPED: bool>(grid: u64) -> u8 {
    let nonzero = |cells: u64| ((cells & LOW_BITS) + LOW_BITS) | cells;
    let axis = |neighbours: u64, pairs: u64| {
        let (near, far) = (nonzero(grid), nonzero(neighbours));
        let cannot_merge = nonzero(grid ^ neighbours) | capped_cells::<CAPPED>(grid);
        let open = pairs & !(near & far & cannot_merge);
        u8::from(far & open != 0) | u8::from(near & open != 0) << 1
    };
    axis(grid >> 16, ABOVE_ANOTHER) | axis(grid >> 4, BESIDE_ANOTHER) << 2
}

/// The same steps, with an axis in each half of an SSE2 register.
#[cfg(x86_vectors)]
#[allow(unsafe_code)]
#[inline(always)]
pub fn moves<const CAPPED: bool>(grid: u64) -> u8 {
    use core::arch::x86_64::*;
    // SAFETY: this function is compiled only for targets with SSE2.
    unsafe {
        let axes = |columns: u64, rows: u64| _mm_set_epi64x(rows as i64, columns as i64);
        let both = |bits| axes(bits, bits);
        let nonzero = |cells| {
            _mm_or_si128(_mm_add_epi8(_mm_and_si128(cells, both(LOW_BITS)), both(LOW_BITS)), cells)
        };
        let (cells, neighbours) = (both(grid), axes(grid >> 16, grid >> 4));
        let (near, far) = (nonzero(cells), nonzero(neighbours));
        let differ = nonzero(_mm_xor_si128(cells, neighbours));
        let cannot_merge = _mm_or_si128(differ, both(capped_cells::<CAPPED>(grid)));
        let blocked = _mm_and_si128(_mm_and_si128(near, far), cannot_merge);
        let open = _mm_andnot_si128(blocked, axes(ABOVE_ANOTHER, BESIDE_ANOTHER));

        // Packing saturates, so what was not 0 stays so. It leaves up, left, down, right.
        let packed = _mm_packs_epi32(_mm_and_si128(far, open), _mm_and_si128(near, open));
        let in_order = _mm_shuffle_epi32::<0b11_01_10_00>(packed);
        let illegal = _mm_cmpeq_epi32(in_order, _mm_setzero_si128());
        _mm_movemask_ps(_mm_castsi128_ps(illegal)) as u8 ^ 0b1111
    }
}

/// The top bit of each 15, under the capped rule.
#[inline(always)]
fn capped_cells<const CAPPED: bool>(grid: u64) -> u64 {
    if CAPPED { ((grid & LOW_BITS) + ONES) & grid } else { 0 }
}
