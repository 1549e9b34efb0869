//! Assembles table entries into boards with SSE2, which every x86-64 CPU has.
//!
//! One register holds the boards for two opposite directions. That makes all four directions about
//! twice as fast as in general registers.

#![allow(unsafe_code)]

use super::RowTable;
use crate::{Direction, board::packed::nibbles};
use core::{arch::x86_64::*, mem::transmute};

impl<const WORDS: usize> RowTable<WORDS> {
    /// The board for one direction, from each word of the entries.
    #[inline(always)]
    pub fn one(&self, grid: u64, dir: Direction) -> [u64; 2] {
        // With a constant direction the compiler drops the other axis. With a varying one, the
        // extra look-ups cost far less than a mispredicted branch.
        let [first, second] = self.all(grid);
        [first[dir as usize], second[dir as usize]]
    }

    /// Both boards for one axis, from the first word.
    #[inline(always)]
    pub fn pair(&self, grid: u64, vertical: bool) -> [u64; 2] {
        let (all, first) = (self.all(grid)[0], if vertical { 0 } else { 2 });
        [all[first], all[first + 1]]
    }

    /// The boards for up, down, left and right, from each word of the entries.
    #[inline(always)]
    pub fn all(&self, grid: u64) -> [[u64; 4]; 2] {
        let rows = self.entries(nibbles::rows(grid));
        let columns = self.entries(nibbles::columns(grid));
        // SAFETY: this file is compiled only for targets with SSE2, and any bits are valid `u64`s.
        unsafe {
            let load = |entry: u64| _mm_cvtsi64_si128(entry as i64);
            let top = _mm_unpacklo_epi16(load(rows[0]), load(rows[1]));
            let bottom = _mm_unpacklo_epi16(load(rows[2]), load(rows[3]));

            // A byte holds two cells of one column. Trading nibbles between even and odd columns
            // turns those into two cells of one row.
            let even = _mm_unpacklo_epi8(load(columns[0]), load(columns[2]));
            let odd = _mm_unpacklo_epi8(load(columns[1]), load(columns[3]));
            let trade = _mm_xor_si128(_mm_srli_epi16::<4>(even), odd);
            let trade = _mm_and_si128(trade, _mm_set1_epi8(0x0F));
            let even_rows = _mm_xor_si128(even, _mm_slli_epi16::<4>(trade));
            let odd_rows = _mm_xor_si128(odd, trade);

            transmute::<[__m128i; 4], [[u64; 4]; 2]>([
                _mm_unpacklo_epi16(even_rows, odd_rows),
                _mm_unpacklo_epi32(top, bottom),
                _mm_unpackhi_epi16(even_rows, odd_rows),
                _mm_unpackhi_epi32(top, bottom),
            ])
        }
    }
}
