//! The legal moves of every board, from a vector for each cell.

use crate::batch::entry::{compiled_here, run_under_rule};
use crate::batch::kernel::{Exponents, Layout, each};
use crate::batch::slices::{Sink, Source, separate};
use crate::batch::{Backend, BatchBoard, BatchError, Slot, driver::Operation};
use crate::simd::{Elementwise, Simd, Vector};
use crate::{Direction, DirectionSet, vector_rule::Encoding};

impl Backend {
    /// [`batch::legal_moves`](crate::batch::legal_moves) on this back end.
    #[inline]
    pub fn legal_moves<B: BatchBoard>(
        self,
        boards: &[B],
        out: &mut [impl Slot<DirectionSet>],
    ) -> Result<(), BatchError> {
        let (boards, out) = separate(boards, out)?;
        run(self, boards, out)
    }
}

compiled_here! {
    fn run<B>(on: Backend, boards: Source<B>, out: Sink<DirectionSet>) {
        run_under_rule!(on, LegalMoves::<B, CAPPED> { boards, out })
    }
}

#[derive(Clone, Copy)]
struct LegalMoves<'a, B, const CAPPED: bool> {
    boards: Source<'a, B>,
    out: Sink<'a, DirectionSet>,
}

impl<B: Layout, const CAPPED: bool> Operation for LegalMoves<'_, B, CAPPED> {
    const STEP: usize = 16;
    type Board = B;
    type Output = DirectionSet;

    #[inline(always)]
    fn slices(&self) -> (Source<'_, B>, Sink<'_, DirectionSet>) {
        (self.boards, self.out)
    }

    #[cfg_attr(optimised, inline(always))]
    fn step<S: Simd>(self, simd: S, index: usize) -> bool {
        let sets = legal_moves::<S, B, CAPPED>(simd, B::load_cells(simd, self.boards, index));
        self.out.store(index, [sets.weave_lanes(B::PER_LANE)]);
        true
    }

    #[inline(always)]
    fn fallback(self, index: usize) -> Result<(), BatchError> {
        let board = self.boards.get(index);
        self.out.set(index, if CAPPED { board.legal_moves_capped() } else { board.legal_moves() });
        Ok(())
    }
}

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
fn legal_moves<S: Simd, B: Layout, const CAPPED: bool>(
    simd: S,
    cells: [S::Vector; 16],
) -> S::Vector {
    let (zero, exponents) = (simd.splat(0), Exponents::<S, B, CAPPED>::new(simd));
    let [mut slides, mut slides_up, mut slides_down] = [zero; 3];
    let [mut row_merges, mut column_merges] = [zero; 2];
    let mut above: Option<([S::Vector; 4], S::Vector)> = None;

    for row in 0..4 {
        let tiles = each!(col in [0, 1, 2, 3] => cells[4 * row + col]);
        let [a, b, c, d] =
            each!(col in [0, 1, 2, 3] => exponents.flag_if_empty(tiles[col], 1 << col));
        let empty = a.or(b).or(c.or(d));
        slides = slides.or(simd.repeat(ROW_SLIDES).shuffle(empty));

        // Of any two neighbours, one is on a dark square of a chessboard. Only those need the check.
        let keys = each!(col in [0, 1, 2, 3] => match (row + col) % 2 {
            0 => exponents.mergeable(tiles[col]),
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
