//! Assembles table entries into boards with SSE2, which every x86-64 CPU has.
//!
//! One register holds the boards for two opposite directions. That makes all four directions about
//! twice as fast as in general registers.

#![allow(unsafe_code)]

use super::RowTable;
use crate::{Direction, board::packed::nibbles};
use core::{arch::x86_64::*, mem::transmute};

impl RowTable {
    /// The board for one direction.
    #[inline(always)]
    pub fn one(&self, grid: u64, dir: Direction) -> u64 {
        // With a constant direction the compiler drops the other axis. With a varying one, the
        // extra look-ups cost far less than a mispredicted branch.
        self.all(grid)[dir as usize]
    }

    /// Both boards for one axis.
    #[inline(always)]
    pub fn pair(&self, grid: u64, vertical: bool) -> [u64; 2] {
        let (all, first) = (self.all(grid), if vertical { 0 } else { 2 });
        [all[first], all[first + 1]]
    }

    /// The boards for up, down, left and right.
    #[inline(always)]
    pub fn all(&self, grid: u64) -> [u64; 4] {
        let rows = self.entries(nibbles::rows(grid));
        let columns = self.entries(nibbles::columns(grid));
        // SAFETY: this file is compiled only for targets with SSE2, and any bits are valid `u64`s.
        unsafe {
            let load = |entry: u32| _mm_cvtsi32_si128(entry as i32);
            let left_right = _mm_unpacklo_epi32(
                _mm_unpacklo_epi16(load(rows[0]), load(rows[1])),
                _mm_unpacklo_epi16(load(rows[2]), load(rows[3])),
            );

            // A byte holds two cells of one column. Trading nibbles between even and odd columns
            // turns those into two cells of one row.
            let even = _mm_unpacklo_epi8(load(columns[0]), load(columns[2]));
            let odd = _mm_unpacklo_epi8(load(columns[1]), load(columns[3]));
            let trade = _mm_xor_si128(_mm_srli_epi16::<4>(even), odd);
            let trade = _mm_and_si128(trade, _mm_set1_epi8(0x0F));
            let even_rows = _mm_xor_si128(even, _mm_slli_epi16::<4>(trade));
            let odd_rows = _mm_xor_si128(odd, trade);
            let up_down = _mm_unpacklo_epi16(even_rows, odd_rows);

            transmute::<[__m128i; 2], [u64; 4]>([up_down, left_right])
        }
    }
}
