//! The layout of [`Board`]: two boards in a lane, two cells in a byte.

use super::rearrange::{join, permute, riffle, split, unpack};
use super::{Block, Layout, each};
use crate::Board;
use crate::batch::slices::{Place, Sink, Source};
use crate::simd::{Simd, Vector};

impl Layout for Board {
    #[cfg_attr(optimised, inline(always))]
    fn load_lines<S: Simd>(simd: S, boards: Source<Board>, vertical: bool) -> [Block<S>; 2] {
        let [a, b, c, d] = boards.load(simd);
        if !vertical {
            return [split_rows(simd, [a, b]), split_rows(simd, [c, d])];
        }
        // The blocks are the even and the odd columns.
        let by_row = simd.repeat([0, 1, 4, 5, 8, 9, 12, 13, 2, 3, 6, 7, 10, 11, 14, 15]);
        let ([top_ab, bottom_ab], [top_cd, bottom_cd]) = (a.unzip_32(b), c.unzip_32(d));
        let [row_0, row_1] = top_ab.shuffle(by_row).zip_64(top_cd.shuffle(by_row));
        let [row_2, row_3] = bottom_ab.shuffle(by_row).zip_64(bottom_cd.shuffle(by_row));
        let rows = each!(row in [row_0, row_1, row_2, row_3] => split(simd, row));
        each!(parity in [0, 1] => each!(row in [0, 1, 2, 3] => rows[row][parity]))
    }

    #[cfg_attr(optimised, inline(always))]
    fn store_lines<S: Simd>(
        _: S,
        out: Sink<Board>,
        at: Place,
        vertical: bool,
        lines: [Block<S>; 2],
    ) {
        let [[a, b], [c, d]] = if vertical {
            let rows = each!(row in [0, 1, 2, 3] => join(lines[0][row], lines[1][row]));
            let (top, bottom) = (rows[0].zip_16(rows[1]), rows[2].zip_16(rows[3]));
            [top[0].zip_32(bottom[0]), top[1].zip_32(bottom[1])]
        } else {
            [join_rows(lines[0]), join_rows(lines[1])]
        };
        out.store(at, [a, b, c, d]);
    }

    #[cfg_attr(optimised, inline(always))]
    fn load_axes<S: Simd>(simd: S, boards: Source<Board>) -> [Block<S>; 2] {
        let [first, second] = boards.load(simd);
        let by_row = simd.repeat([0, 1, 8, 9, 2, 3, 10, 11, 4, 5, 12, 13, 6, 7, 14, 15]);
        let [top, bottom] = first.shuffle(by_row).zip_32(second.shuffle(by_row));
        let ([a, b], [c, d]) = (unpack(simd, top), unpack(simd, bottom));
        [[a, b, c, d], split_rows(simd, [first, second])]
    }

    #[cfg_attr(optimised, inline(always))]
    fn to_boards<S: Simd>(_: S, all: [Block<S>; 4], part: usize) -> Block<S> {
        let [up, down, left, right] = all;
        let rows = each!(row in [0, 1, 2, 3] => up[row].pack_nibbles(down[row]));
        let (top, bottom) = (rows[0].zip_16(rows[1]), rows[2].zip_16(rows[3]));
        let (up, down) = (top[0].zip_32(bottom[0]), top[1].zip_32(bottom[1]));
        let (left, right) = (join_rows(left), join_rows(right));
        [up[part], down[part], left[part], right[part]]
    }

    #[cfg_attr(optimised, inline(always))]
    fn by_board<S: Simd>([up, down, left, right]: Block<S>) -> Block<S> {
        let (vertical, horizontal) = (up.zip_64(down), left.zip_64(right));
        [vertical[0], horizontal[0], vertical[1], horizontal[1]]
    }

    #[cfg_attr(optimised, inline(always))]
    fn load_unpacked<S: Simd>(simd: S, boards: Source<Board>) -> Block<S> {
        let [first, second] = boards.load(simd);
        let ([a, b], [c, d]) = (unpack(simd, first), unpack(simd, second));
        [a, b, c, d]
    }

    #[cfg_attr(optimised, inline(always))]
    fn store_unpacked<S: Simd>(out: Sink<Board>, at: Place, [a, b, c, d]: Block<S>) {
        out.store(at, [a.pack_nibbles(b), c.pack_nibbles(d)]);
    }

    #[cfg_attr(optimised, inline(always))]
    fn load_cells<S: Simd>(simd: S, boards: Source<Board>) -> [S::Vector; 8] {
        let by_byte = [0, 8, 4, 12, 1, 9, 5, 13, 2, 10, 6, 14, 3, 11, 7, 15];
        let bytes = riffle(riffle(permute(simd, boards.load_by_lane(simd), by_byte), true), true);
        let [[a, b], [c, d], [e, f], [g, h]] = each!(i in [0, 1, 2, 3] => split(simd, bytes[i]));
        [a, b, c, d, e, f, g, h]
    }
}

/// The rows of two vectors of boards, as a vector for each column.
#[cfg_attr(optimised, inline(always))]
pub fn split_rows<S: Simd>(simd: S, [first, second]: [S::Vector; 2]) -> Block<S> {
    let even_then_odd = simd.repeat([0, 2, 4, 6, 8, 10, 12, 14, 1, 3, 5, 7, 9, 11, 13, 15]);
    let [left, right] = first.shuffle(even_then_odd).zip_64(second.shuffle(even_then_odd));
    let ([a, b], [c, d]) = (split(simd, left), split(simd, right));
    [a, b, c, d]
}

/// Undoes [`split_rows`].
#[cfg_attr(optimised, inline(always))]
pub fn join_rows<V: Vector>([a, b, c, d]: [V; 4]) -> [V; 2] {
    join(a, b).zip_8(join(c, d))
}
