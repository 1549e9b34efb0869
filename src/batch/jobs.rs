//! Each batch operation, as a vector step and as a single board.

use super::{
    BatchBoard,
    error::BatchError,
    isa::{Simd, Vector},
    job::Job,
    kernel::{legal, overflowed, packed, per_board, settle},
    memory::{Sink, Source},
};
use crate::{Board, Direction, DirectionSet, WideBoard};

/// The direction is a constant, so that each one gets a loop without the others' work.
#[derive(Clone, Copy)]
pub struct Tilt<'a, B, const DIR: usize, const CAPPED: bool>(pub Source<'a, B>, pub Sink<'a, B>);

impl<B: BatchBoard, const DIR: usize, const CAPPED: bool> Job for Tilt<'_, B, DIR, CAPPED> {
    const STEP: usize = 4 * B::PER_LANE;
    // A step of packed boards is two independent chains already.
    const PAIRED: bool = B::PER_LANE == 1;
    type Board = B;
    type Output = B;

    #[inline(always)]
    fn slices(&self) -> (Source<'_, B>, Sink<'_, B>) {
        (self.0, self.1)
    }

    #[inline(always)]
    fn step<S: Simd>(self, simd: S, index: usize) -> bool {
        let Tilt(boards, out) = self;
        let boards = boards.load(simd, index);
        let (tilted, union) = B::tilt::<S, CAPPED>(simd, boards, Direction::ALL[DIR]);
        settle(tilted);
        if overflowed::<S, B, CAPPED>(simd, union) {
            return false;
        }
        out.store(index, tilted);
        true
    }

    #[inline(always)]
    fn single(self, index: usize) -> Result<(), BatchError> {
        let Tilt(boards, out) = self;
        let tilted = boards.get(index).tilt_one::<CAPPED>(Direction::ALL[DIR]);
        out.set(index, tilted.ok_or(BatchError::Overflow { index })?);
        Ok(())
    }
}

/// `merged` is written only if `MERGED`.
#[derive(Clone, Copy)]
pub struct TiltEach<'a, B, const MERGED: bool, const CAPPED: bool> {
    pub boards: Source<'a, B>,
    pub dirs: &'a [Direction],
    pub out: Sink<'a, B>,
    pub merged: Sink<'a, B>,
}

impl<B: BatchBoard, const MERGED: bool, const CAPPED: bool> Job
    for TiltEach<'_, B, MERGED, CAPPED>
{
    const STEP: usize = 4;
    const PAIRED: bool = true;
    type Board = B;
    type Output = B;

    #[inline(always)]
    fn slices(&self) -> (Source<'_, B>, Sink<'_, B>) {
        (self.boards, self.out)
    }

    #[inline(always)]
    fn step<S: Simd>(self, simd: S, index: usize) -> bool {
        let dirs = &self.dirs[index..][..Self::STEP * S::LANES];
        let orientations = per_board::orientations::<S, B>(simd, dirs);
        let boards = B::load_unpacked(simd, self.boards, index);
        let outcome = per_board::tilt::<S, B, CAPPED>(simd, boards, orientations);
        settle(outcome.tilted);
        if overflowed::<S, B, CAPPED>(simd, outcome.union) {
            return false;
        }
        B::store_unpacked::<S>(self.out, index, outcome.tilted);
        if MERGED {
            B::store_unpacked::<S>(self.merged, index, outcome.merged);
        }
        true
    }

    #[inline(always)]
    fn single(self, index: usize) -> Result<(), BatchError> {
        let (board, dir) = (self.boards.get(index), self.dirs[index]);
        let overflow = BatchError::Overflow { index };
        self.out.set(index, board.tilt_one::<CAPPED>(dir).ok_or(overflow)?);
        if MERGED {
            self.merged.set(index, board.merged_one::<CAPPED>(dir).ok_or(overflow)?);
        }
        Ok(())
    }
}

#[derive(Clone, Copy)]
pub struct TiltAll<'a, B, const CAPPED: bool>(pub Source<'a, B>, pub Sink<'a, [B; 4]>);

impl<B: BatchBoard, const CAPPED: bool> Job for TiltAll<'_, B, CAPPED> {
    const STEP: usize = 4 * B::PER_LANE;
    type Board = B;
    type Output = [B; 4];

    #[inline(always)]
    fn slices(&self) -> (Source<'_, B>, Sink<'_, [B; 4]>) {
        (self.0, self.1)
    }

    #[inline(always)]
    fn step<S: Simd>(self, simd: S, index: usize) -> bool {
        let TiltAll(boards, out) = self;
        let boards = boards.load(simd, index);
        let (up, up_union) = B::tilt::<S, CAPPED>(simd, boards, Direction::Up);
        let (down, _) = B::tilt::<S, CAPPED>(simd, boards, Direction::Down);
        let (left, left_union) = B::tilt::<S, CAPPED>(simd, boards, Direction::Left);
        let (right, _) = B::tilt::<S, CAPPED>(simd, boards, Direction::Right);
        // A direction overflows exactly if its opposite does.
        if overflowed::<S, B, CAPPED>(simd, up_union.or(left_union)) {
            return false;
        }
        B::store_all::<S>(out, index, [up, down, left, right]);
        true
    }

    #[inline(always)]
    fn single(self, index: usize) -> Result<(), BatchError> {
        let TiltAll(boards, out) = self;
        // Not `ok_or`, whose `Result` the compiler would copy through memory piece by piece.
        let Some(all) = boards.get(index).tilt_all_one::<CAPPED>() else {
            return Err(BatchError::Overflow { index });
        };
        out.set(index, all);
        Ok(())
    }
}

#[derive(Clone, Copy)]
pub struct LegalMoves<'a, B, const CAPPED: bool>(pub Source<'a, B>, pub Sink<'a, DirectionSet>);

impl<B: BatchBoard, const CAPPED: bool> Job for LegalMoves<'_, B, CAPPED> {
    const STEP: usize = 16;
    type Board = B;
    type Output = DirectionSet;

    #[inline(always)]
    fn slices(&self) -> (Source<'_, B>, Sink<'_, DirectionSet>) {
        (self.0, self.1)
    }

    #[inline(always)]
    fn step<S: Simd>(self, simd: S, index: usize) -> bool {
        let LegalMoves(boards, out) = self;
        let cells = B::load_cells(simd, boards, index);
        out.store(
            index,
            [legal::legal_moves::<S, B, CAPPED>(simd, cells).weave_lanes(B::PER_LANE)],
        );
        true
    }

    #[inline(always)]
    fn single(self, index: usize) -> Result<(), BatchError> {
        let LegalMoves(boards, out) = self;
        out.set(index, boards.get(index).legal_moves_one::<CAPPED>());
        Ok(())
    }
}

#[derive(Clone, Copy)]
pub struct Canonical<'a, B>(pub Source<'a, B>, pub Sink<'a, B>);

impl<B: BatchBoard> Job for Canonical<'_, B> {
    const STEP: usize = 4;
    const PAIRED: bool = true;
    type Board = B;
    type Output = B;

    #[inline(always)]
    fn slices(&self) -> (Source<'_, B>, Sink<'_, B>) {
        (self.0, self.1)
    }

    #[inline(always)]
    fn step<S: Simd>(self, simd: S, index: usize) -> bool {
        B::canonical(simd, self.0, self.1, index);
        true
    }

    #[inline(always)]
    fn single(self, index: usize) -> Result<(), BatchError> {
        let Canonical(boards, out) = self;
        out.set(index, boards.get(index).canonical_one());
        Ok(())
    }
}

#[derive(Clone, Copy)]
pub struct Pack<'a>(pub Source<'a, WideBoard>, pub Sink<'a, Board>);

impl Job for Pack<'_> {
    const STEP: usize = 2;
    type Board = WideBoard;
    type Output = Board;

    #[inline(always)]
    fn slices(&self) -> (Source<'_, WideBoard>, Sink<'_, Board>) {
        (self.0, self.1)
    }

    #[inline(always)]
    fn step<S: Simd>(self, simd: S, index: usize) -> bool {
        let Pack(boards, out) = self;
        let [first, second] = boards.load(simd, index);
        if first.or(second).intersects(simd.splat(!Board::MAX_EXPONENT)) {
            return false;
        }
        out.store(index, [first.pack_nibbles(second).weave_lanes(size_of::<Board>())]);
        true
    }

    #[inline(always)]
    fn single(self, index: usize) -> Result<(), BatchError> {
        let Pack(boards, out) = self;
        out.set(index, boards.get(index).packed().ok_or(BatchError::TooLarge { index })?);
        Ok(())
    }
}

#[derive(Clone, Copy)]
pub struct Unpack<'a>(pub Source<'a, Board>, pub Sink<'a, WideBoard>);

impl Job for Unpack<'_> {
    const STEP: usize = 2;
    type Board = Board;
    type Output = WideBoard;

    #[inline(always)]
    fn slices(&self) -> (Source<'_, Board>, Sink<'_, WideBoard>) {
        (self.0, self.1)
    }

    #[inline(always)]
    fn step<S: Simd>(self, simd: S, index: usize) -> bool {
        let Unpack(boards, out) = self;
        let [boards] = boards.load(simd, index);
        out.store_by_lane(index, packed::unpack(simd, boards));
        true
    }

    #[inline(always)]
    fn single(self, index: usize) -> Result<(), BatchError> {
        let Unpack(boards, out) = self;
        out.set(index, boards.get(index).into());
        Ok(())
    }
}
