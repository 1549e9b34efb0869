//! Legal moves for many boards at once, from a vector for each cell.

use super::Layout;
use crate::{
    Direction,
    batch::isa::{Simd, Vector},
};

const UP: u8 = 1 << Direction::Up as u8;
const DOWN: u8 = 1 << Direction::Down as u8;
const LEFT: u8 = 1 << Direction::Left as u8;
const RIGHT: u8 = 1 << Direction::Right as u8;

/// For each set of empty cells in a row, the directions in which one of its tiles can slide.
const ROW_SLIDES: [u8; 16] = {
    let mut slides = [0; 16];
    let mut empty = 0;
    while empty < 16 {
        let tiles = empty ^ 15;
        let left = if tiles >> 1 & empty != 0 { LEFT } else { 0 };
        let right = if tiles << 1 & empty != 0 { RIGHT } else { 0 };
        slides[empty] = left | right;
        empty += 1;
    }
    slides
};

/// The bits of each board's `DirectionSet`.
#[cfg_attr(optimised, inline(always))]
pub fn legal_moves<S: Simd, B: Layout, const CAPPED: bool>(
    simd: S,
    cells: [S::Vector; 16],
) -> S::Vector {
    let zero = simd.splat(0);
    let [mut slides, mut slides_up, mut slides_down] = [zero; 3];
    let [mut row_merges, mut column_merges] = [zero; 2];
    let mut above: Option<([S::Vector; 4], S::Vector)> = None;

    for row in 0..4 {
        let tiles = each!(col in [0, 1, 2, 3] => cells[4 * row + col]);
        let [a, b, c, d] =
            each!(col in [0, 1, 2, 3] => B::flag_if_empty(simd, tiles[col], 1 << col));
        let empty = a.or(b).or(c.or(d));
        slides = slides.or(simd.repeat(ROW_SLIDES).shuffle(empty));

        // Of any two neighbours, one is on a dark square of a chessboard. Only those need the check.
        let keys = each!(col in [0, 1, 2, 3] => match (row + col) % 2 {
            0 => B::mergeable::<S, CAPPED>(simd, tiles[col]),
            _ => tiles[col],
        });
        let [a, b, c, d] = keys;
        row_merges = row_merges.or(a.eq(b).or(b.eq(c)).or(c.eq(d)));

        if let Some((keys_above, empty_above)) = above {
            let [a, b, c, d] = each!(col in [0, 1, 2, 3] => keys[col].eq(keys_above[col]));
            column_merges = column_merges.or(a.or(b).or(c.or(d)));
            slides_up = slides_up.or(empty_above.and_not(empty));
            slides_down = slides_down.or(empty.and_not(empty_above));
        }
        above = Some((keys, empty));
    }

    slides
        .or(simd.splat(UP).keep_where_nonzero(slides_up))
        .or(simd.splat(DOWN).keep_where_nonzero(slides_down))
        .or(simd.splat(UP | DOWN).and(column_merges))
        .or(simd.splat(LEFT | RIGHT).and(row_merges))
}
