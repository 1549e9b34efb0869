//! The table-free vector kernel, written once for every instruction set, in safe code.
//!
//! Everything here is `inline(always)` and avoids closures and `array::map` around vector
//! operations: a function left out of line would be compiled without the instruction set.
//! Builds that are not `optimised` do leave them out of line: they reuse no stack slot, so one
//! inlined step would take most of a megabyte.

/// `[body, ...]` with `name` bound to each of the listed values in turn.
macro_rules! each {
    ($name:ident in [$($value:expr),*] => $body:expr) => {
        [$({ let $name = $value; $body }),*]
    };
}

pub mod canonical;
pub mod legal;
pub mod line;
pub mod packed;
pub mod per_board;
pub mod wide;

use super::{
    isa::{Simd, Vector},
    memory::{Plain, Sink, Source},
};
use crate::Direction;

/// Four vectors.
pub type Block<S> = [<S as Simd>::Vector; 4];

/// How a board type's bytes get to and from the shapes that the kernel works in.
pub(super) trait Layout: Plain {
    /// The boards in 16 bytes.
    const PER_LANE: usize = 16 / size_of::<Self>();
    /// The largest exponent. One more than it is a power of two.
    const TOP: u8;

    /// Each cell that can merge as it is, and the others as a value that no cell has.
    fn mergeable<S: Simd, const CAPPED: bool>(simd: S, cells: S::Vector) -> S::Vector;

    /// `flag` for each empty cell, and 0 for the others.
    fn flag_if_empty<S: Simd>(simd: S, cells: S::Vector, flag: u8) -> S::Vector;

    /// Tilts a block of consecutive boards. Also returns [`line::Outcome::union`].
    fn tilt<S: Simd, const CAPPED: bool>(
        simd: S,
        boards: Block<S>,
        dir: Direction,
    ) -> (Block<S>, S::Vector);

    /// Stores a block's results for each direction, board by board.
    fn store_all<S: Simd>(out: Sink<[Self; 4]>, index: usize, all: [Block<S>; 4]);

    /// Loads a board for each lane of a block, with a byte for each cell.
    fn load_unpacked<S: Simd>(simd: S, boards: Source<Self>, index: usize) -> Block<S>;

    /// Undoes `load_unpacked`.
    fn store_unpacked<S: Simd>(out: Sink<Self>, index: usize, block: Block<S>);

    /// Which board, counted from `index`, `load_unpacked` puts in this lane of this vector.
    #[cfg_attr(optimised, inline(always))]
    fn unpacked_position<S: Simd>(vector: usize, lane: usize) -> usize {
        (vector / Self::PER_LANE * S::LANES + lane) * Self::PER_LANE + vector % Self::PER_LANE
    }

    /// Loads a board for each byte of a vector, with a vector for each cell. The lanes take turns,
    /// `PER_LANE` boards at a time.
    fn load_cells<S: Simd>(simd: S, boards: Source<Self>, index: usize) -> [S::Vector; 16];

    /// Writes the canonical forms of four boards for each lane.
    fn canonical<S: Simd>(simd: S, boards: Source<Self>, out: Sink<Self>, index: usize);
}

/// Whether a tilt whose [`line::Outcome::union`] this is made a tile that does not fit.
#[cfg_attr(optimised, inline(always))]
pub fn overflowed<S: Simd, B: Layout, const CAPPED: bool>(simd: S, union: S::Vector) -> bool {
    !CAPPED && union.intersects(simd.splat(B::TOP + 1))
}

/// See [`Vector::settle`]. Call it before branching on [`overflowed`].
#[cfg_attr(optimised, inline(always))]
pub fn settle<V: Vector>(block: [V; 4]) {
    for vector in block {
        vector.settle();
    }
}

/// Word `j` of vector `i` becomes word `i` of vector `j`, in each lane.
#[cfg_attr(optimised, inline(always))]
fn transpose_words<V: Vector>([a, b, c, d]: [V; 4]) -> [V; 4] {
    let ([ab_low, ab_high], [cd_low, cd_high]) = (a.zip_32(b), c.zip_32(d));
    let ([a, b], [c, d]) = (ab_low.zip_64(cd_low), ab_high.zip_64(cd_high));
    [a, b, c, d]
}

/// From 16 boards of `N` bytes in each lane to a vector for each of the `N` bytes.
#[cfg_attr(optimised, inline(always))]
fn transpose_bytes<V: Vector, const N: usize>(vectors: [V; N]) -> [V; N] {
    /// A perfect shuffle: it rotates the bits of every byte's position by one.
    #[cfg_attr(optimised, inline(always))]
    fn riffle<V: Vector, const N: usize>(vectors: [V; N]) -> [V; N] {
        let mut riffled = vectors;
        for i in 0..N / 2 {
            [riffled[2 * i], riffled[2 * i + 1]] = vectors[i].zip_8(vectors[i + N / 2]);
        }
        riffled
    }
    riffle(riffle(riffle(riffle(vectors))))
}
