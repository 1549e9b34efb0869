//! The legal moves of every board, from a vector for each cell.

use crate::batch::driver::Operation;
use crate::batch::entry::{compiled_here, dispatch_by_rule};
use crate::batch::kernel::{Exponents, Layout, each};
use crate::batch::slices::{Place, Sink, Source, separate};
use crate::batch::{Backend, BatchBoard, BatchError, Slot};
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
        enter(self, boards, out)
    }
}

compiled_here! {
    fn enter<B>(on: Backend, boards: Source<B>, out: Sink<DirectionSet>) {
        dispatch_by_rule!(on, LegalMoves::<CAPPED>, boards, out)
    }
}

#[derive(Clone, Copy)]
struct LegalMoves<const CAPPED: bool>;

impl<B: Layout, const CAPPED: bool> Operation<B> for LegalMoves<CAPPED> {
    const STEP: usize = 8;
    const FEWEST: usize = if B::IS_PACKED { 13 } else { 8 };
    type Output = DirectionSet;

    #[inline(always)]
    fn step_len<S: Simd>() -> Option<usize> {
        B::cells_step_len::<S>()
    }

    #[cfg_attr(optimised, inline(always))]
    fn step<S: Simd>(self, simd: S, boards: Source<B>, out: Sink<DirectionSet>, at: Place) -> bool {
        let sets = legal_moves::<S, B, CAPPED>(simd, B::load_cells(simd, boards));
        out.store_half_lanes(at.index, sets);
        true
    }

    #[inline(always)]
    fn fallback(self, board: B, out: Sink<DirectionSet>, index: usize) -> Result<(), BatchError> {
        out.set(index, if CAPPED { board.legal_moves_capped() } else { board.legal_moves() });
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

/// The bits of each board's `DirectionSet`, in the first half of each lane.
#[cfg_attr(optimised, inline(always))]
fn legal_moves<S: Simd, B: Layout, const CAPPED: bool>(
    simd: S,
    cells: [S::Vector; 8],
) -> S::Vector {
    let (zero, exponents) = (simd.splat(0), Exponents::<S, B, CAPPED>::new(simd));
    // Rows 0 and 2 share their vectors, as do rows 1 and 3.
    let [upper, lower] = each!(row in [0, 4] => {
        let [a, b, c, d] = each!(col in [0, 1, 2, 3] => exponents.flag_if_empty(cells[row + col], 1 << col));
        a.or(b).or(c.or(d))
    });
    let row_slides = simd.repeat(ROW_SLIDES);
    let middle = upper.zip_64(lower)[1];
    let slides_up = upper.and_not(lower).or(lower.and_not(middle));
    let slides_down = lower.and_not(upper).or(middle.and_not(lower));

    // Two neighbours merge if they are equal and either one can merge. Of any two, one is on a dark
    // square of a chessboard, so only those cells go through `mergeable`.
    let keys = each!(i in [0, 1, 2, 3, 4, 5, 6, 7] => match (i / 4 + i) % 2 {
        0 => exponents.mergeable(cells[i]),
        _ => cells[i],
    });
    let [mut row_merges, mut column_merges] = [zero; 2];
    for col in 0..4 {
        let (upper, lower) = (keys[col], keys[4 + col]);
        column_merges = column_merges.or(upper.eq(lower)).or(upper.zip_64(upper)[1].eq(lower));
        if col > 0 {
            row_merges = row_merges.or(upper.eq(keys[col - 1])).or(lower.eq(keys[3 + col]));
        }
    }

    let halves = (row_slides.shuffle(upper).or(row_slides.shuffle(lower)))
        .or(simd.splat(UP).keep_where_nonzero(slides_up))
        .or(simd.splat(DOWN).keep_where_nonzero(slides_down))
        .or(simd.splat(UP | DOWN).and(column_merges))
        .or(simd.splat(LEFT | RIGHT).and(row_merges));
    halves.or(halves.zip_64(halves)[1])
}
