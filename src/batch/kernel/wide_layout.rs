//! The layout of [`WideBoard`]: one board in a lane, already unpacked.

use super::rearrange::{permute, riffle, transpose_words};
use super::{Block, Layout, each};
use crate::batch::slices::{Place, Sink, Source};
use crate::simd::{Simd, Vector};
use crate::{Symmetry, WideBoard};

impl Layout for WideBoard {
    #[cfg_attr(optimised, inline(always))]
    fn load_lines<S: Simd>(simd: S, boards: Source<WideBoard>, vertical: bool) -> [Block<S>; 2] {
        let [a, b, c, d, e, f, g, h] = boards.load(simd);
        [to_lines(simd, [a, b, c, d], vertical), to_lines(simd, [e, f, g, h], vertical)]
    }

    #[cfg_attr(optimised, inline(always))]
    fn store_lines<S: Simd>(
        simd: S,
        out: Sink<WideBoard>,
        at: Place,
        vertical: bool,
        lines: [Block<S>; 2],
    ) {
        let [[a, b, c, d], [e, f, g, h]] =
            each!(block in [lines[0], lines[1]] => from_lines(simd, block, vertical));
        out.store(at, [a, b, c, d, e, f, g, h]);
    }

    #[cfg_attr(optimised, inline(always))]
    fn load_axes<S: Simd>(simd: S, boards: Source<WideBoard>) -> [Block<S>; 2] {
        let boards = boards.load(simd);
        [to_lines(simd, boards, true), to_lines(simd, boards, false)]
    }

    #[cfg_attr(optimised, inline(always))]
    fn to_boards<S: Simd>(simd: S, all: [Block<S>; 4], part: usize) -> Block<S> {
        each!(i in [0, 1, 2, 3] => from_lines(simd, all[i], i < 2)[part])
    }

    #[cfg_attr(optimised, inline(always))]
    fn by_board<S: Simd>(versions: Block<S>) -> Block<S> {
        versions
    }

    #[cfg_attr(optimised, inline(always))]
    fn load_unpacked<S: Simd>(simd: S, boards: Source<WideBoard>) -> Block<S> {
        boards.load(simd)
    }

    #[cfg_attr(optimised, inline(always))]
    fn store_unpacked<S: Simd>(out: Sink<WideBoard>, at: Place, block: Block<S>) {
        out.store(at, block);
    }

    #[cfg_attr(optimised, inline(always))]
    fn load_cells<S: Simd>(simd: S, boards: Source<WideBoard>) -> [S::Vector; 8] {
        let mut boards: [S::Vector; 8] = boards.load_by_lane(simd);
        for board in &mut boards {
            *board =
                board.shuffle(simd.repeat([0, 8, 1, 9, 2, 10, 3, 11, 4, 12, 5, 13, 6, 14, 7, 15]));
        }
        riffle(riffle(riffle(boards, false), false), false)
    }
}

#[cfg_attr(optimised, inline(always))]
fn to_lines<S: Simd>(simd: S, boards: Block<S>, vertical: bool) -> Block<S> {
    transpose_words(transpose_unless(simd, vertical, boards))
}

#[cfg_attr(optimised, inline(always))]
fn from_lines<S: Simd>(simd: S, lines: Block<S>, vertical: bool) -> Block<S> {
    transpose_unless(simd, vertical, transpose_words(lines))
}

#[cfg_attr(optimised, inline(always))]
fn transpose_unless<S: Simd>(simd: S, condition: bool, boards: Block<S>) -> Block<S> {
    if condition { boards } else { permute(simd, boards, Symmetry::Transpose.sources()) }
}
