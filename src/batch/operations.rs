//! The batch operations as methods of [`Backend`]: each checks its lengths and picks a job.

use super::{
    Backend, BatchBoard, BatchError, Slot,
    error::check_length,
    jobs::{Canonical, LegalMoves, Pack, Tilt, TiltAll, TiltEach, Unpack},
    memory::{Plain, Sink, Source, in_place},
};
use crate::{Board, Direction, DirectionSet, WideBoard};

/// Runs a job with the back end's rule as the constant `CAPPED`.
macro_rules! run_under_rule {
    ($backend:expr, $job:expr) => {
        if $backend.capped {
            const CAPPED: bool = true;
            $backend.run($job)
        } else {
            const CAPPED: bool = false;
            $backend.run($job)
        }
    };
}

impl Backend {
    /// [`batch::tilt`](super::tilt) on this back end.
    #[inline]
    pub fn tilt<B: BatchBoard>(
        self,
        boards: &[B],
        dir: Direction,
        out: &mut [impl Slot<B>],
    ) -> Result<(), BatchError> {
        self.tilt_into(pair(boards, out)?, dir)
    }

    /// [`batch::tilt_in_place`](super::tilt_in_place) on this back end.
    #[inline]
    pub fn tilt_in_place<B: BatchBoard>(
        self,
        boards: &mut [B],
        dir: Direction,
    ) -> Result<(), BatchError> {
        self.tilt_into(in_place(boards), dir)
    }

    /// [`batch::tilt_each`](super::tilt_each) on this back end.
    #[inline]
    pub fn tilt_each<B: BatchBoard>(
        self,
        boards: &[B],
        dirs: &[Direction],
        out: &mut [impl Slot<B>],
    ) -> Result<(), BatchError> {
        self.tilt_each_into(pair(boards, out)?, dirs)
    }

    /// [`batch::tilt_each_in_place`](super::tilt_each_in_place) on this back end.
    #[inline]
    pub fn tilt_each_in_place<B: BatchBoard>(
        self,
        boards: &mut [B],
        dirs: &[Direction],
    ) -> Result<(), BatchError> {
        self.tilt_each_into(in_place(boards), dirs)
    }

    /// [`batch::tilt_each_with_merged`](super::tilt_each_with_merged) on this back end.
    #[inline]
    pub fn tilt_each_with_merged<B: BatchBoard>(
        self,
        boards: &[B],
        dirs: &[Direction],
        out: &mut [impl Slot<B>],
        merged: &mut [impl Slot<B>],
    ) -> Result<(), BatchError> {
        let (boards, out) = pair(boards, out)?;
        check_length("dirs", boards.len(), dirs.len())?;
        check_length("merged", boards.len(), merged.len())?;
        let merged = Sink::new(merged);
        run_under_rule!(self, TiltEach::<B, true, CAPPED> { boards, dirs, out, merged })
    }

    /// [`batch::tilt_all`](super::tilt_all) on this back end.
    #[inline]
    pub fn tilt_all<B: BatchBoard>(
        self,
        boards: &[B],
        out: &mut [impl Slot<[B; 4]>],
    ) -> Result<(), BatchError> {
        let (boards, out) = pair(boards, out)?;
        run_under_rule!(self, TiltAll::<B, CAPPED>(boards, out))
    }

    /// [`batch::legal_moves`](super::legal_moves) on this back end.
    #[inline]
    pub fn legal_moves<B: BatchBoard>(
        self,
        boards: &[B],
        out: &mut [impl Slot<DirectionSet>],
    ) -> Result<(), BatchError> {
        let (boards, out) = pair(boards, out)?;
        run_under_rule!(self, LegalMoves::<B, CAPPED>(boards, out))
    }

    /// [`batch::canonical`](super::canonical) on this back end.
    #[inline]
    pub fn canonical<B: BatchBoard>(
        self,
        boards: &[B],
        out: &mut [impl Slot<B>],
    ) -> Result<(), BatchError> {
        let (boards, out) = pair(boards, out)?;
        self.run(Canonical(boards, out))
    }

    /// [`batch::canonical_in_place`](super::canonical_in_place) on this back end.
    #[inline]
    pub fn canonical_in_place<B: BatchBoard>(self, boards: &mut [B]) -> Result<(), BatchError> {
        let (boards, out) = in_place(boards);
        self.run(Canonical(boards, out))
    }

    /// [`batch::pack`](super::pack) on this back end.
    #[inline]
    pub fn pack(
        self,
        boards: &[WideBoard],
        out: &mut [impl Slot<Board>],
    ) -> Result<(), BatchError> {
        let (boards, out) = pair(boards, out)?;
        self.run(Pack(boards, out))
    }

    /// [`batch::unpack`](super::unpack) on this back end.
    #[inline]
    pub fn unpack(
        self,
        boards: &[Board],
        out: &mut [impl Slot<WideBoard>],
    ) -> Result<(), BatchError> {
        let (boards, out) = pair(boards, out)?;
        self.run(Unpack(boards, out))
    }

    #[inline(always)]
    fn tilt_into<B: BatchBoard>(
        self,
        (boards, out): (Source<B>, Sink<B>),
        dir: Direction,
    ) -> Result<(), BatchError> {
        match dir {
            Direction::Up => run_under_rule!(self, Tilt::<B, 0, CAPPED>(boards, out)),
            Direction::Down => run_under_rule!(self, Tilt::<B, 1, CAPPED>(boards, out)),
            Direction::Left => run_under_rule!(self, Tilt::<B, 2, CAPPED>(boards, out)),
            Direction::Right => run_under_rule!(self, Tilt::<B, 3, CAPPED>(boards, out)),
        }
    }

    #[inline(always)]
    fn tilt_each_into<B: BatchBoard>(
        self,
        (boards, out): (Source<B>, Sink<B>),
        dirs: &[Direction],
    ) -> Result<(), BatchError> {
        check_length("dirs", boards.len(), dirs.len())?;
        run_under_rule!(self, TiltEach::<B, false, CAPPED> { boards, dirs, out, merged: out })
    }
}

#[inline(always)]
fn pair<'a, B: Plain, T: Plain>(
    boards: &'a [B],
    out: &'a mut [impl Slot<T>],
) -> Result<(Source<'a, B>, Sink<'a, T>), BatchError> {
    check_length("out", boards.len(), out.len())?;
    Ok((Source::new(boards), Sink::new(out)))
}
