//! The least of every board's eight images.

use crate::Symmetry;
use crate::batch::driver::Operation;
use crate::batch::entry::compiled_here;
use crate::batch::kernel::rearrange::{join, permute, split, transpose_words};
use crate::batch::kernel::{Block, Layout, each, knockout};
use crate::batch::slices::{Place, Sink, Source, in_place, separate};
use crate::batch::{Backend, BatchBoard, BatchError, Slot};
#[cfg(neon_vectors)]
use crate::simd::neon;
use crate::simd::{Elementwise, Simd, Vector};
#[cfg(avx512)]
use crate::{batch::kernel::Symmetries, simd::avx512::Avx512, simd::avx512::Register};

impl Backend {
    /// [`batch::canonical`](crate::batch::canonical) on this back end.
    #[inline]
    pub fn canonical<B: BatchBoard>(
        self,
        boards: &[B],
        out: &mut [impl Slot<B>],
    ) -> Result<(), BatchError> {
        let (boards, out) = separate(boards, out)?;
        enter(self, boards, out)
    }

    /// [`batch::canonical_in_place`](crate::batch::canonical_in_place) on this back end.
    #[inline]
    pub fn canonical_in_place<B: BatchBoard>(self, boards: &mut [B]) -> Result<(), BatchError> {
        let (boards, out) = in_place(boards);
        enter(self, boards, out)
    }
}

compiled_here! {
    fn enter<B>(on: Backend, boards: Source<B>, out: Sink<B>) {
        on.dispatch(Canonical, boards, out)
    }
}

#[derive(Clone, Copy)]
struct Canonical;

impl<B: Layout> Operation<B> for Canonical {
    const STEP: usize = 4;
    const FEWEST: usize = if B::IS_PACKED { 7 } else { 4 };
    const LEFT_OVER: usize = if B::IS_PACKED { 0 } else { 1 };
    type Output = B;

    #[cfg_attr(optimised, inline(always))]
    fn step<S: Simd>(self, simd: S, boards: Source<B>, out: Sink<B>, at: Place) -> bool {
        #[cfg(avx512)]
        if let Some(simd) = B::by_nibbles(simd) {
            let [first, second] = boards.load(simd);
            out.store(at, [least_by_nibbles(simd, first), least_by_nibbles(simd, second)]);
            return true;
        }
        #[cfg(neon_vectors)]
        if let Some(simd) = simd.neon().filter(|_| B::IS_PACKED) {
            let [first, second] = boards.load(simd);
            out.store(
                at,
                [least_of_whole_boards(simd, first), least_of_whole_boards(simd, second)],
            );
            return true;
        }
        if const { B::IS_PACKED } {
            out.store(at, least_packed(simd, boards.load(simd)));
        } else {
            out.store(at, least_wide(simd, boards.load(simd)));
        }
        true
    }

    #[inline(always)]
    fn fallback(self, board: B, out: Sink<B>, index: usize) -> Result<(), BatchError> {
        out.set(index, board.canonical());
        Ok(())
    }
}

const REVERSE_WORDS: [u8; 16] = Symmetry::FlipLeftRight.sources();

#[cfg(avx512)]
#[cfg_attr(optimised, inline(always))]
fn least_by_nibbles(simd: Avx512, boards: Register) -> Register {
    use Symmetry::{Clockwise, FlipLeftRight, Identity, Transpose};
    let upside_down = simd.repeat([6, 7, 4, 5, 2, 3, 0, 1, 14, 15, 12, 13, 10, 11, 8, 9]);
    let [a, b, c, d] = each!(symmetry in [Identity, FlipLeftRight, Transpose, Clockwise] => {
        let image = match symmetry {
            Identity => boards,
            _ => Symmetries::new(simd, [symmetry]).apply(boards),
        };
        image.min_64(image.shuffle(upside_down))
    });
    a.min_64(b).min_64(c.min_64(d))
}

/// NEON compares whole 64-bit boards, so it need not go digit by digit.
/// That saves a fifth of the instructions.
#[cfg(neon_vectors)]
#[cfg_attr(optimised, inline(always))]
fn least_of_whole_boards(simd: neon::Neon, boards: neon::Register) -> neon::Register {
    let swap_bytes = simd.repeat([1, 0, 3, 2, 5, 4, 7, 6, 9, 8, 11, 10, 13, 12, 15, 14]);
    let upside_down = simd.repeat([6, 7, 4, 5, 2, 3, 0, 1, 14, 15, 12, 13, 10, 11, 8, 9]);
    let reverse = simd.repeat([7, 6, 5, 4, 3, 2, 1, 0, 15, 14, 13, 12, 11, 10, 9, 8]);
    let [plain, transposed] = each!(image in [boards, transpose_packed(simd, boards)] => {
        let swapped = image.swap_nibbles();
        let mirrored = swapped.shuffle(swap_bytes).min_64(swapped.shuffle(reverse));
        image.min_64(image.shuffle(upside_down)).min_64(mirrored)
    });
    plain.min_64(transposed)
}

/// The digits are a board's top and bottom halves.
#[cfg_attr(optimised, inline(always))]
fn least_packed<S: Simd>(simd: S, boards: [S::Vector; 2]) -> [S::Vector; 2] {
    let [first, second] = knockout::invert(simd, boards);
    let transposed = transpose_packed(simd, first).unzip_32(transpose_packed(simd, second));
    let [a, b, c, d] = flip_halves(simd, first.unzip_32(second));
    let [e, f, g, h] = flip_halves(simd, transposed);
    let [top, bottom] = knockout::invert(simd, knockout::greatest([a, b, c, d, e, f, g, h]));
    top.zip_32(bottom)
}

/// The digits are a board's rows.
#[cfg_attr(optimised, inline(always))]
fn least_wide<S: Simd>(simd: S, boards: Block<S>) -> Block<S> {
    let boards = knockout::invert(simd, boards);
    let transposed = permute(simd, boards, Symmetry::Transpose.sources());
    let [a, b, c, d] = flip_rows(simd, transpose_words(boards));
    let [e, f, g, h] = flip_rows(simd, transpose_words(transposed));
    transpose_words(knockout::invert(simd, knockout::greatest([a, b, c, d, e, f, g, h])))
}

/// Transposes each 2x2 corner, and then the corners.
#[cfg_attr(optimised, inline(always))]
fn transpose_packed<S: Simd>(simd: S, boards: S::Vector) -> S::Vector {
    let upper_right =
        simd.repeat([0xF0, 0xF0, 0, 0, 0xF0, 0xF0, 0, 0, 0xF0, 0xF0, 0, 0, 0xF0, 0xF0, 0, 0]);
    let swap = boards.xor(boards.shift_right_32(12)).and(upper_right);
    let boards = boards.xor(swap).xor(swap.shift_left_32(12));
    boards.shuffle(simd.repeat([0, 4, 2, 6, 1, 5, 3, 7, 8, 12, 10, 14, 9, 13, 11, 15]))
}

/// Boards as their top and bottom halves: as they are, and flipped in each of the three ways.
#[cfg_attr(optimised, inline(always))]
fn flip_halves<S: Simd>(simd: S, [top, bottom]: [S::Vector; 2]) -> [[S::Vector; 2]; 4] {
    let swap_bytes = simd.repeat([1, 0, 3, 2, 5, 4, 7, 6, 9, 8, 11, 10, 13, 12, 15, 14]);
    let swap_rows = simd.repeat([2, 3, 0, 1, 6, 7, 4, 5, 10, 11, 8, 9, 14, 15, 12, 13]);
    let reverse = simd.repeat(REVERSE_WORDS);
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

/// Boards as their four rows: as they are, and flipped in each of the three ways.
#[cfg_attr(optimised, inline(always))]
fn flip_rows<S: Simd>(simd: S, [a, b, c, d]: Block<S>) -> [Block<S>; 4] {
    let [e, f, g, h] = permute(simd, [a, b, c, d], REVERSE_WORDS);
    [[a, b, c, d], [e, f, g, h], [d, c, b, a], [h, g, f, e]]
}
