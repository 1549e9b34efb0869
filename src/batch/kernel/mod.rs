//! What the operations' vector steps share, written once for every instruction set, in safe code.
//!
//! Steps are `inline(always)`, and avoid closures and `array::map` around vector operations: a
//! function left out of line would be compiled without the instruction set. Builds that are not
//! `optimised` do leave them out of line: they reuse no stack slot, so one inlined step would take
//! most of a megabyte.

mod exponents;
pub mod four_tilts;
pub mod knockout;
mod packed_layout;
pub mod rearrange;
mod wide_layout;

pub(super) use crate::simd::each;
pub use exponents::Exponents;
#[cfg(avx512)]
pub use {
    crate::vector_symmetries::Symmetries, packed_layout::join_rows, packed_layout::split_rows,
};

use super::BatchError;
use super::slices::{Place, Plain, Sink, Source};
use crate::simd::{Simd, Vector};
use crate::{AnyBoard, Direction};

/// Four vectors.
pub type Block<S> = [<S as Simd>::Vector; 4];

/// Loads and stores a board type, in each of the shapes that steps work in.
pub(super) trait Layout: AnyBoard + Plain {
    /// The boards in 16 bytes.
    const PER_LANE: usize = 16 / size_of::<Self>();
    /// The vectors that four boards for each lane fill.
    const PARTS: usize = 4 / Self::PER_LANE;
    /// Whether a byte holds two cells.
    const IS_PACKED: bool = Self::PER_LANE == 2;

    /// The columns, or the rows, of eight boards for each lane. Each block has some of the lines,
    /// as a vector for each place along them.
    fn load_lines<S: Simd>(simd: S, boards: Source<Self>, vertical: bool) -> [Block<S>; 2];

    /// Undoes `load_lines`.
    fn store_lines<S: Simd>(
        simd: S,
        out: Sink<Self>,
        at: Place,
        vertical: bool,
        lines: [Block<S>; 2],
    );

    /// The columns, and the rows, of four boards for each lane.
    fn load_axes<S: Simd>(simd: S, boards: Source<Self>) -> [Block<S>; 2];

    /// Undoes `load_axes` for two versions of the columns and two of the rows. It gives a vector of
    /// boards from each, for one of the [`PARTS`](Self::PARTS).
    fn to_boards<S: Simd>(simd: S, all: [Block<S>; 4], part: usize) -> Block<S>;

    /// Four versions of a vector of boards, so that each board's four follow each other in a lane.
    fn by_board<S: Simd>(versions: Block<S>) -> Block<S>;

    /// A board for each lane of a block, with a byte for each cell.
    fn load_unpacked<S: Simd>(simd: S, boards: Source<Self>) -> Block<S>;

    /// Undoes `load_unpacked`.
    fn store_unpacked<S: Simd>(out: Sink<Self>, at: Place, block: Block<S>);

    /// Which of a step's boards `load_unpacked` puts in this lane of this vector.
    #[cfg_attr(optimised, inline(always))]
    fn unpacked_position<S: Simd>(vector: usize, lane: usize) -> usize {
        (vector / Self::PER_LANE * S::LANES + lane) * Self::PER_LANE + vector % Self::PER_LANE
    }

    /// Eight boards for each lane, in order. Vector `i` has their cell `i` in the first half of the
    /// lane, and their cell `8 + i` in the second.
    fn load_cells<S: Simd>(simd: S, boards: Source<Self>) -> [S::Vector; 8];

    /// The number of boards that `load_cells` takes, or `None` if a narrower set is faster. For
    /// wide boards, gathering four lanes is 12% slower than gathering two.
    #[inline(always)]
    fn cells_step_len<S: Simd>() -> Option<usize> {
        (Self::IS_PACKED || S::LANES < 4).then_some(8 * S::LANES)
    }

    /// AVX-512, if `simd` is that and the boards are packed, so that [`Symmetries`] can move them.
    #[cfg(avx512)]
    #[inline(always)]
    fn by_nibbles(simd: impl Simd) -> Option<crate::simd::avx512::Avx512> {
        simd.avx512().filter(|_| Self::IS_PACKED)
    }

    /// The tilt of one board, which is number `index`.
    #[inline(always)]
    fn tilt_one<const CAPPED: bool>(
        self,
        dir: Direction,
        index: usize,
    ) -> Result<Self, BatchError> {
        let tilted = if CAPPED { Ok(self.tilt_capped(dir)) } else { self.tilt(dir) };
        tilted.or(Err(BatchError::Overflow { index }))
    }
}

/// See [`Vector::compute_now`]. Call it before branching on an overflow.
#[cfg_attr(optimised, inline(always))]
pub fn compute_now<V: Vector>(block: [V; 4]) {
    for vector in block {
        vector.compute_now();
    }
}
