//! What a user would write in place of each small call, on a `u64` or on 16 bytes. It checks nothing.

use harness::{baseline, race::Output};
use std::array;
use tilt2048::{Direction, Symmetry};

pub trait Plain: Output + 'static {
    /// Orders boards as the library does.
    fn key(self) -> u128;
    fn get(self, cell: usize) -> u8;
    fn with(self, cell: usize, exponent: u8) -> Self;
    fn from_fn(exponent: impl Fn(usize) -> u8) -> Self;
    fn transposed(self) -> Self;
    fn flipped_left_right(self) -> Self;
    fn flipped_up_down(self) -> Self;
    /// A flag for each empty cell, and the bits from one flag to the next.
    fn empty_flags(self) -> (u64, u32);

    #[inline(always)]
    fn empty_mask(self) -> u32 {
        (0..16).fold(0, |mask, cell| mask | u32::from(self.get(cell) == 0) << cell)
    }

    /// The index of empty cell number `n`, or 16.
    #[inline(always)]
    fn nth_empty(self, n: u32) -> u8 {
        let (flags, spacing) = self.empty_flags();
        let rest = (0..n).fold(flags, |flags, _| flags & flags.wrapping_sub(1));
        (rest.trailing_zeros() / spacing).min(16) as u8
    }

    #[inline(always)]
    fn empty_count(self) -> u32 {
        self.empty_flags().0.count_ones()
    }

    #[inline(always)]
    fn sum_of_empty_cells(self) -> u32 {
        let ((mut flags, spacing), mut sum) = (self.empty_flags(), 0);
        while flags != 0 {
            sum += flags.trailing_zeros() / spacing;
            flags &= flags - 1;
        }
        sum
    }

    #[inline(always)]
    fn max_exponent(self) -> u8 {
        (0..16).fold(0, |max, cell| max.max(self.get(cell)))
    }

    #[inline(always)]
    fn transformed(self, symmetry: Symmetry) -> Self {
        let number = symmetry as usize;
        let board = if number & 4 != 0 { self.transposed() } else { self };
        let board = if number & 1 != 0 { board.flipped_left_right() } else { board };
        if number & 2 != 0 { board.flipped_up_down() } else { board }
    }

    #[inline(always)]
    fn images(self) -> [Self; 8] {
        let flips = |board: Self| {
            let mirrored = board.flipped_left_right();
            [board, mirrored, board.flipped_up_down(), mirrored.flipped_up_down()]
        };
        let ([a, b, c, d], [e, f, g, h]) = (flips(self), flips(self.transposed()));
        [a, b, c, d, e, f, g, h]
    }

    /// The first of the least, and its place.
    #[inline(always)]
    fn least<const N: usize>(boards: [Self; N]) -> (Self, u8) {
        let better = |best: (Self, u8), at: usize| {
            if boards[at].key() < best.0.key() { (boards[at], at as u8) } else { best }
        };
        (1..N).fold((boards[0], 0), better)
    }

    #[inline(always)]
    fn tilt(self, dir: Direction) -> Tilted {
        let (first, line_step, step) =
            [(0, 1, 4), (12, 1, -4), (0, 4, 1), (3, 4, -1)][dir as usize];
        let mut result = Tilted { tiles: [0; 16], merged: [0; 16], destinations: [16; 16] };
        for line in 0..4 {
            let index = |place: i32| (first + line * line_step + place * step) as usize % 16;
            let (mut filled, mut mergeable) = (0, 0);
            for from in (0..4).map(index).filter(|&from| self.get(from) != 0) {
                let tile = self.get(from);
                let merges = tile == mergeable;
                filled += i32::from(!merges);
                let to = index(filled - 1);
                result.tiles[to] = tile + u8::from(merges);
                result.merged[to] = if merges { tile + 1 } else { 0 };
                result.destinations[from] = to as u8;
                mergeable = if merges { 0 } else { tile };
            }
        }
        result
    }
}

pub struct Tilted {
    pub tiles: [u8; 16],
    pub merged: [u8; 16],
    /// 16 for an empty cell.
    pub destinations: [u8; 16],
}

#[inline(always)]
pub fn tile(exponent: u8) -> u32 {
    1 << exponent & !1
}

#[inline(always)]
pub fn exponent(tile: u32) -> u8 {
    (tile.trailing_zeros() % 32) as u8
}

impl Plain for u64 {
    #[inline(always)]
    fn key(self) -> u128 {
        self.into()
    }

    #[inline(always)]
    fn get(self, cell: usize) -> u8 {
        (self >> (4 * cell) & 15) as u8
    }

    #[inline(always)]
    fn with(self, cell: usize, exponent: u8) -> u64 {
        self & !(15 << (4 * cell)) | u64::from(exponent) << (4 * cell)
    }

    #[inline(always)]
    fn from_fn(exponent: impl Fn(usize) -> u8) -> u64 {
        (0..16).fold(0, |board, cell| board | u64::from(exponent(cell)) << (4 * cell))
    }

    #[inline(always)]
    fn transposed(self) -> u64 {
        baseline::transpose(self)
    }

    #[inline(always)]
    fn flipped_left_right(self) -> u64 {
        let pairs = (self & 0x0F0F_0F0F_0F0F_0F0F) << 4 | self >> 4 & 0x0F0F_0F0F_0F0F_0F0F;
        (pairs & 0x00FF_00FF_00FF_00FF) << 8 | pairs >> 8 & 0x00FF_00FF_00FF_00FF
    }

    #[inline(always)]
    fn flipped_up_down(self) -> u64 {
        baseline::flip(self)
    }

    #[inline(always)]
    fn empty_flags(self) -> (u64, u32) {
        let pairs = self | self >> 2;
        (!(pairs | pairs >> 1) & 0x1111_1111_1111_1111, 4)
    }
}

impl Plain for [u8; 16] {
    #[inline(always)]
    fn key(self) -> u128 {
        u128::from_le_bytes(self)
    }

    #[inline(always)]
    fn get(self, cell: usize) -> u8 {
        self[cell]
    }

    #[inline(always)]
    fn with(mut self, cell: usize, exponent: u8) -> Self {
        self[cell] = exponent;
        self
    }

    #[inline(always)]
    fn from_fn(exponent: impl Fn(usize) -> u8) -> Self {
        array::from_fn(exponent)
    }

    #[inline(always)]
    fn transposed(self) -> Self {
        array::from_fn(|cell| self[cell % 4 * 4 + cell / 4])
    }

    #[inline(always)]
    fn flipped_left_right(self) -> Self {
        array::from_fn(|cell| self[cell ^ 3])
    }

    #[inline(always)]
    fn flipped_up_down(self) -> Self {
        array::from_fn(|cell| self[cell ^ 12])
    }

    #[inline(always)]
    fn empty_flags(self) -> (u64, u32) {
        (self.empty_mask().into(), 1)
    }
}
