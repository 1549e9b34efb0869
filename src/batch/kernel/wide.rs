//! The layout of [`WideBoard`]: one board in a lane, already unpacked.

use super::{Block, Layout, canonical, line, per_board, transpose_bytes, transpose_words};
use crate::{
    Direction, WideBoard,
    batch::{
        isa::{Simd, Vector},
        memory::{Sink, Source},
    },
};

impl Layout for WideBoard {
    const TOP: u8 = WideBoard::MAX_EXPONENT;

    #[cfg_attr(optimised, inline(always))]
    fn mergeable<S: Simd, const CAPPED: bool>(simd: S, cells: S::Vector) -> S::Vector {
        let unless_empty = cells.or(cells.eq(simd.splat(0)));
        if CAPPED { unless_empty.or(cells.eq(simd.splat(Self::TOP))) } else { unless_empty }
    }

    #[cfg_attr(optimised, inline(always))]
    fn flag_if_empty<S: Simd>(simd: S, cells: S::Vector, flag: u8) -> S::Vector {
        cells.eq(simd.splat(0)).and(simd.splat(flag))
    }

    #[cfg_attr(optimised, inline(always))]
    fn tilt<S: Simd, const CAPPED: bool>(
        simd: S,
        boards: Block<S>,
        dir: Direction,
    ) -> (Block<S>, S::Vector) {
        let lines = transpose_words(transpose_if(simd, !dir.is_vertical(), boards));
        let outcome = line::tilt::<S, Self, CAPPED>(simd, lines, dir.is_reversed());
        (transpose_if(simd, !dir.is_vertical(), transpose_words(outcome.tilted)), outcome.union)
    }

    #[cfg_attr(optimised, inline(always))]
    fn store_all<S: Simd>(out: Sink<[WideBoard; 4]>, index: usize, all: [Block<S>; 4]) {
        let [up, down, left, right] = all;
        for i in 0..4 {
            out.store_by_lane(index + S::LANES * i, [up[i], down[i], left[i], right[i]]);
        }
    }

    #[cfg_attr(optimised, inline(always))]
    fn load_unpacked<S: Simd>(simd: S, boards: Source<WideBoard>, index: usize) -> Block<S> {
        boards.load(simd, index)
    }

    #[cfg_attr(optimised, inline(always))]
    fn store_unpacked<S: Simd>(out: Sink<WideBoard>, index: usize, block: Block<S>) {
        out.store(index, block);
    }

    #[cfg_attr(optimised, inline(always))]
    fn load_cells<S: Simd>(simd: S, boards: Source<WideBoard>, index: usize) -> [S::Vector; 16] {
        transpose_bytes(boards.load(simd, index))
    }

    #[cfg_attr(optimised, inline(always))]
    fn canonical<S: Simd>(simd: S, boards: Source<WideBoard>, out: Sink<WideBoard>, index: usize) {
        let boards = invert(simd, boards.load(simd, index));
        let rows = transpose_words(boards);
        let columns = transpose_words(transpose_if(simd, true, boards));
        let winner = canonical::greatest(flips(simd, rows), flips(simd, columns));
        out.store(index, transpose_words(invert(simd, winner)));
    }
}

#[cfg_attr(optimised, inline(always))]
fn transpose_if<S: Simd>(simd: S, condition: bool, boards: Block<S>) -> Block<S> {
    let transpose = simd.repeat(per_board::ORIENTATIONS[Direction::Left as usize]);
    if condition { per_board::orient(boards, [transpose; 4]) } else { boards }
}

#[cfg_attr(optimised, inline(always))]
fn invert<S: Simd>(simd: S, block: Block<S>) -> Block<S> {
    each!(i in [0, 1, 2, 3] => block[i].xor(simd.splat(0xFF)))
}

/// Boards as their four rows: as they are, and flipped in each of the three ways.
#[cfg_attr(optimised, inline(always))]
fn flips<S: Simd>(simd: S, [a, b, c, d]: Block<S>) -> [Block<S>; 4] {
    let reverse = simd.repeat(canonical::REVERSE_WORDS);
    let [e, f, g, h] = each!(row in [a, b, c, d] => row.shuffle(reverse));
    [[a, b, c, d], [e, f, g, h], [d, c, b, a], [h, g, f, e]]
}
