//! The loop that every batch operation shares: vector steps first, then single boards.

use super::error::BatchError;
use super::slices::{Plain, Sink, Source, Spare};
use crate::simd::{self, Simd, Work};

/// From this many boards on, aligning the stores is worth a few single boards at the start.
const WORTH_ALIGNING: usize = 2048;
/// An output this large would push everything else out of the caches before anyone reads it.
const STREAMING_BYTES: usize = 32 << 20;

/// One operation on slices of equal length.
pub trait Operation: Copy {
    /// The boards that one step handles, for each lane of a vector.
    const STEP: usize;

    /// A slice shorter than this goes one board at a time, in the caller's own code.
    const FEWEST: usize = Self::STEP;

    /// This many boards at the end of a slice take less time singly than in one more step.
    const LEFT_OVER: usize = 0;

    type Input: Plain;
    type Output: Copy;

    /// The boards, and the output whose stores are to be aligned.
    fn slices(&self) -> (Source<'_, Self::Input>, Sink<'_, Self::Output>);

    #[inline(always)]
    fn len(&self) -> usize {
        self.slices().0.len()
    }

    /// The boards in one step with this instruction set, or `None` if single boards are faster.
    #[inline(always)]
    fn step_len<S: Simd>() -> Option<usize> {
        Some(Self::STEP * S::LANES)
    }

    /// Handles one step's `boards`, the first of which is number `at.index`. If any of them fails,
    /// it writes nothing and returns false.
    fn step<S: Simd>(self, simd: S, boards: Source<Self::Input>, at: Place) -> bool;

    /// Handles one board. If it fails, it writes nothing.
    fn fallback(self, index: usize) -> Result<(), BatchError>;
}

/// Where in its slice a step is.
#[derive(Clone, Copy)]
pub struct Place {
    pub index: usize,
    /// The last step ends with the slice, so the one before has handled this many of its boards.
    pub repeated: usize,
    /// Whether aligned stores go past the caches.
    pub streams: bool,
}

/// Takes vector steps, if the operation has any for `simd` and fills one. Returns the boards done.
#[inline(always)]
pub fn steps<O: Operation, S: Simd>(operation: O, simd: S) -> Option<usize> {
    O::step_len::<S>().filter(|&step| operation.len() >= step).map(|_| simd.enable(operation))
}

impl<O: Operation> Work for O {
    type Output = usize;

    #[inline(always)]
    fn with<S: Simd>(self, simd: S) -> usize {
        let ((boards, out), len) = (self.slices(), self.len());
        let Some(step) = O::step_len::<S>() else { return 0 };
        // Already checked. Saying so here lets the compiler drop the bounds checks of each step.
        assert!(len == out.len() && len >= step);
        let mut done = if len >= WORTH_ALIGNING { out.unaligned_head() } else { 0 };
        if let Some(failed) = (done > 0).then(|| first_failure(self, done)).flatten() {
            return failed;
        }
        // In place, earlier steps overwrite the boards that the last one repeats.
        let (last, mut spare) = (len - step, Spare::new());
        let ending = boards.part(last, step);
        let ending = if boards.is(out) { ending.copied_to(&mut spare) } else { ending };
        // In place, reading has cached the output anyway. No step goes over streamed stores.
        let streams = len >= STREAMING_BYTES / size_of::<O::Output>() && !boards.is(out);
        let end = if streams { last + 1 } else { len - O::LEFT_OVER };
        while done < end {
            let index = done.min(last);
            let boards = if done < last { boards.part(index, step) } else { ending };
            if !self.step(simd, boards, Place { index, repeated: done - index, streams }) {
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

/// Handles the boards that the vector steps left. This also finds the exact index of a failure.
#[inline(always)]
pub fn finish(operation: impl Operation, done: usize) -> Result<(), BatchError> {
    for index in done..operation.len() {
        operation.fallback(index)?;
    }
    Ok(())
}

/// Handles the first `count` boards singly. Out of line, to keep the vector loops small.
#[inline(never)]
fn first_failure(operation: impl Operation, count: usize) -> Option<usize> {
    (0..count).find(|&index| operation.fallback(index).is_err())
}
