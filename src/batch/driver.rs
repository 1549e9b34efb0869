//! The loop that every batch operation shares: vector steps first, then single boards.

use super::error::BatchError;
use super::slices::{Place, Plain, Sink, Source, Spare};
use crate::simd::{self, Simd, Work};

/// From this many boards on, aligning the stores is worth a few single boards at the start.
const WORTH_ALIGNING: usize = 2048;
/// An output this large would push everything else out of the caches before anyone reads it.
const STREAMING_BYTES: usize = 32 << 20;

/// What a call does to boards of type `B`. It holds the call's other arguments.
pub trait Operation<B>: Copy {
    type Output: Copy;

    /// The boards that one step handles, for each lane of a vector.
    const STEP: usize;

    /// A slice shorter than this goes one board at a time, in the caller's own code.
    const FEWEST: usize = Self::STEP;

    /// If at most this many boards remain at the end of a slice, they are faster one at a time than
    /// in one more step.
    const LEFT_OVER: usize = 0;

    /// The boards in one step with this instruction set, or `None` if single boards are faster.
    #[inline(always)]
    fn step_len<S: Simd>() -> Option<usize> {
        Some(Self::STEP * S::LANES)
    }

    /// Handles one step's `boards`, the first of which is number `at.index`. If any of them fails,
    /// it writes nothing and returns false.
    fn step<S: Simd>(self, simd: S, boards: Source<B>, out: Sink<Self::Output>, at: Place) -> bool;

    /// Handles one board, which is number `index`. If it fails, it writes nothing.
    fn fallback(self, board: B, out: Sink<Self::Output>, index: usize) -> Result<(), BatchError>;
}

/// An operation, its boards, and an output of the same length.
#[derive(Clone, Copy)]
pub struct Call<'a, B, O: Operation<B>> {
    pub operation: O,
    pub boards: Source<'a, B>,
    pub out: Sink<'a, O::Output>,
}

impl<B: Plain, O: Operation<B>> Call<'_, B, O> {
    /// Takes vector steps, and returns the number of boards done. It is `None` if the operation has
    /// no step for `simd`, or the slice is shorter than one.
    #[inline(always)]
    pub fn steps<S: Simd>(self, simd: S) -> Option<usize> {
        O::step_len::<S>().filter(|&step| self.boards.len() >= step).map(|_| simd.enable(self))
    }

    /// Handles the boards that the vector steps left. This also finds the exact index of a failure.
    #[inline(always)]
    pub fn finish(self, done: usize) -> Result<(), BatchError> {
        // This assertion lets the compiler drop the bounds check of each board.
        assert!(self.boards.len() <= self.out.len());
        for index in done..self.boards.len() {
            self.operation.fallback(self.boards.get(index), self.out, index)?;
        }
        Ok(())
    }

    /// Handles the first `count` boards singly. Out of line, to keep the vector loops small.
    #[inline(never)]
    fn first_failure(self, count: usize) -> Option<usize> {
        Call { boards: self.boards.part(0, count), ..self }.finish(0).err()?.index()
    }
}

impl<B: Plain, O: Operation<B>> Work for Call<'_, B, O> {
    type Output = usize;

    #[inline(always)]
    fn with<S: Simd>(self, simd: S) -> usize {
        let (Call { operation, boards, out }, len) = (self, self.boards.len());
        let Some(step) = O::step_len::<S>() else { return 0 };
        // The callers have checked this. Asserting it lets the compiler drop each step's bounds
        // checks.
        assert!(len == out.len() && len >= step);
        let mut done = if len >= WORTH_ALIGNING { out.unaligned_head() } else { 0 };
        if done > 0 {
            if let Some(failed) = self.first_failure(done) {
                return failed;
            }
        }
        // The last step may overlap the one before. In place, that one overwrites the boards that
        // they share, so the last step reads a copy.
        let (last, mut spare) = (len - step, Spare::new());
        let ending = boards.part(last, step);
        let ending = if boards.is(out) { ending.copied_to(&mut spare) } else { ending };
        // Streaming gains nothing in place, where reading the boards has cached the output anyway.
        let is_large = len >= STREAMING_BYTES / size_of::<O::Output>();
        let streams = simd::CAN_STREAM && is_large && !boards.is(out);
        // Streamed memory must not be written again before the fence, so then no step may overlap.
        let end = if streams { last + 1 } else { len - O::LEFT_OVER };
        // NEON's steps are short, so a loop that need not look out for the last one saves 5% to
        // 10%.
        while cfg!(neon_vectors) && done < last {
            let at = Place { index: done, repeated: 0, streams };
            if !operation.step(simd, boards.part(done, step), out, at) {
                return done;
            }
            done += step;
        }
        while done < end {
            boards.prefetch_after(done, step);
            let index = done.min(last);
            let boards = if done < last { boards.part(index, step) } else { ending };
            let at = Place { index, repeated: done - index, streams };
            if !operation.step(simd, boards, out, at) {
                break;
            }
            done = index + step;
        }
        if streams {
            simd::fence();
        }
        done
    }
}
