//! The layout of [`Board`]: two boards in a lane, two cells in a byte.

use super::{Block, Layout, canonical, line, transpose_bytes};
use crate::{
    Board, Direction,
    batch::{
        isa::{Simd, Vector},
        memory::{Sink, Source},
    },
};

impl Layout for Board {
    const TOP: u8 = Board::MAX_EXPONENT;

    #[cfg_attr(optimised, inline(always))]
    fn mergeable<S: Simd, const CAPPED: bool>(simd: S, cells: S::Vector) -> S::Vector {
        let top = if CAPPED { 0xFF } else { 15 };
        simd.repeat([0xFF, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, top]).shuffle(cells)
    }

    #[cfg_attr(optimised, inline(always))]
    fn flag_if_empty<S: Simd>(simd: S, cells: S::Vector, flag: u8) -> S::Vector {
        simd.repeat(u128::from(flag).to_le_bytes()).shuffle(cells)
    }

    #[cfg_attr(optimised, inline(always))]
    fn tilt<S: Simd, const CAPPED: bool>(
        simd: S,
        boards: Block<S>,
        dir: Direction,
    ) -> (Block<S>, S::Vector) {
        if dir.is_vertical() {
            return tilt_columns::<S, CAPPED>(simd, boards, dir.is_reversed());
        }
        let [([a, b], first_union), ([c, d], second_union)] = each!(i in [0, 2] =>
            tilt_rows::<S, CAPPED>(simd, [boards[i], boards[i + 1]], dir.is_reversed()));
        ([a, b, c, d], first_union.or(second_union))
    }

    #[cfg_attr(optimised, inline(always))]
    fn store_all<S: Simd>(out: Sink<[Board; 4]>, index: usize, all: [Block<S>; 4]) {
        let [up, down, left, right] = all;
        for i in 0..4 {
            let (vertical, horizontal) = (up[i].zip_64(down[i]), left[i].zip_64(right[i]));
            let two_boards = [vertical[0], horizontal[0], vertical[1], horizontal[1]];
            out.store_by_lane(index + 2 * S::LANES * i, two_boards);
        }
    }

    #[cfg_attr(optimised, inline(always))]
    fn load_unpacked<S: Simd>(simd: S, boards: Source<Board>, index: usize) -> Block<S> {
        let [first, second] = boards.load(simd, index);
        let ([a, b], [c, d]) = (unpack(simd, first), unpack(simd, second));
        [a, b, c, d]
    }

    #[cfg_attr(optimised, inline(always))]
    fn store_unpacked<S: Simd>(out: Sink<Board>, index: usize, [a, b, c, d]: Block<S>) {
        out.store(index, [a.pack_nibbles(b), c.pack_nibbles(d)]);
    }

    #[cfg_attr(optimised, inline(always))]
    fn load_cells<S: Simd>(simd: S, boards: Source<Board>, index: usize) -> [S::Vector; 16] {
        let bytes = transpose_bytes(boards.load::<S, 8>(simd, index));
        let mut cells = [simd.splat(0); 16];
        for i in 0..8 {
            [cells[2 * i], cells[2 * i + 1]] = split(simd, bytes[i]);
        }
        cells
    }

    #[cfg_attr(optimised, inline(always))]
    fn canonical<S: Simd>(simd: S, boards: Source<Board>, out: Sink<Board>, index: usize) {
        let ones = simd.splat(0xFF);
        let [a, b] = boards.load(simd, index);
        let (a, b) = (a.xor(ones), b.xor(ones));
        let transposed = transpose(simd, a).unzip_32(transpose(simd, b));
        let [low, high] = canonical::greatest(flips(simd, a.unzip_32(b)), flips(simd, transposed));
        out.store(index, low.xor(ones).zip_32(high.xor(ones)));
    }
}

/// A vector for each of the two boards in a lane, with a byte for each cell.
#[cfg_attr(optimised, inline(always))]
pub fn unpack<S: Simd>(simd: S, boards: S::Vector) -> [S::Vector; 2] {
    let [low, high] = split(simd, boards);
    low.zip_8(high)
}

#[cfg_attr(optimised, inline(always))]
fn tilt_rows<S: Simd, const CAPPED: bool>(
    simd: S,
    [first, second]: [S::Vector; 2],
    reversed: bool,
) -> ([S::Vector; 2], S::Vector) {
    let even_then_odd = simd.repeat([0, 2, 4, 6, 8, 10, 12, 14, 1, 3, 5, 7, 9, 11, 13, 15]);
    let [left, right] = first.shuffle(even_then_odd).zip_64(second.shuffle(even_then_odd));
    let ([a, b], [c, d]) = (split(simd, left), split(simd, right));
    let outcome = line::tilt::<S, Board, CAPPED>(simd, [a, b, c, d], reversed);
    let [a, b, c, d] = outcome.tilted;
    let right = if reversed {
        join(c, d)
    } else {
        // The same byte, with one instruction less.
        let [c, d] = outcome.far_cells;
        outcome.gives_way.select(d, join(c, d))
    };
    (join(a, b).zip_8(right), outcome.union)
}

#[cfg_attr(optimised, inline(always))]
fn tilt_columns<S: Simd, const CAPPED: bool>(
    simd: S,
    [a, b, c, d]: Block<S>,
    reversed: bool,
) -> (Block<S>, S::Vector) {
    let by_row = simd.repeat([0, 1, 4, 5, 8, 9, 12, 13, 2, 3, 6, 7, 10, 11, 14, 15]);
    let ([top_ab, bottom_ab], [top_cd, bottom_cd]) = (a.unzip_32(b), c.unzip_32(d));
    let [row_0, row_1] = top_ab.shuffle(by_row).zip_64(top_cd.shuffle(by_row));
    let [row_2, row_3] = bottom_ab.shuffle(by_row).zip_64(bottom_cd.shuffle(by_row));
    let rows = each!(row in [row_0, row_1, row_2, row_3] => split(simd, row));

    let [even, odd] = each!(parity in [0, 1] => {
        let columns = each!(row in [0, 1, 2, 3] => rows[row][parity]);
        line::tilt::<S, Board, CAPPED>(simd, columns, reversed)
    });

    let rows = each!(row in [0, 1, 2, 3] => join(even.tilted[row], odd.tilted[row]));
    let ([top_ab, top_cd], [bottom_ab, bottom_cd]) =
        (rows[0].zip_16(rows[1]), rows[2].zip_16(rows[3]));
    let ([a, b], [c, d]) = (top_ab.zip_32(bottom_ab), top_cd.zip_32(bottom_cd));
    ([a, b, c, d], even.union.or(odd.union))
}

/// The low and the high nibble of each byte.
#[cfg_attr(optimised, inline(always))]
fn split<S: Simd>(simd: S, bytes: S::Vector) -> [S::Vector; 2] {
    [bytes.and(simd.splat(0x0F)), bytes.shift_right_32(4).and(simd.splat(0x0F))]
}

#[cfg_attr(optimised, inline(always))]
fn join<V: Vector>(low: V, high: V) -> V {
    low.or(high.shift_left_32(4))
}

/// Transposes each 2x2 corner, and then the corners.
#[cfg_attr(optimised, inline(always))]
fn transpose<S: Simd>(simd: S, boards: S::Vector) -> S::Vector {
    let upper_right =
        simd.repeat([0xF0, 0xF0, 0, 0, 0xF0, 0xF0, 0, 0, 0xF0, 0xF0, 0, 0, 0xF0, 0xF0, 0, 0]);
    let swap = boards.xor(boards.shift_right_32(12)).and(upper_right);
    let boards = boards.xor(swap).xor(swap.shift_left_32(12));
    boards.shuffle(simd.repeat([0, 4, 2, 6, 1, 5, 3, 7, 8, 12, 10, 14, 9, 13, 11, 15]))
}

/// Boards as their top and bottom halves: as they are, and flipped in each of the three ways.
#[cfg_attr(optimised, inline(always))]
fn flips<S: Simd>(simd: S, [top, bottom]: [S::Vector; 2]) -> [[S::Vector; 2]; 4] {
    let swap_bytes = simd.repeat([1, 0, 3, 2, 5, 4, 7, 6, 9, 8, 11, 10, 13, 12, 15, 14]);
    let swap_rows = simd.repeat([2, 3, 0, 1, 6, 7, 4, 5, 10, 11, 8, 9, 14, 15, 12, 13]);
    let reverse = simd.repeat(canonical::REVERSE_WORDS);
    let [swapped_top, swapped_bottom] = each!(half in [top, bottom] => {
        let [low, high] = split(simd, half);
        join(high, low)
    });
    [
        [top, bottom],
        [swapped_top.shuffle(swap_bytes), swapped_bottom.shuffle(swap_bytes)],
        [bottom.shuffle(swap_rows), top.shuffle(swap_rows)],
        [swapped_bottom.shuffle(reverse), swapped_top.shuffle(reverse)],
    ]
}
