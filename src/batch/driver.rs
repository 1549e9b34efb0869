//! The loop that every batch operation shares: vector steps first, then single boards.

use super::{
    error::BatchError,
    slices::{Plain, STREAMING_LEN, Sink, Source},
};
use crate::simd::{self, Simd, Work, twice::Twice};

/// From this many boards on, aligning the stores is worth a few single boards at the start.
const WORTH_ALIGNING: usize = 2048;

/// One operation on slices of equal length.
pub trait Operation: Copy {
    /// The boards that one step handles, for each lane of a vector.
    const STEP: usize;

    /// Whether steps run two at a time, which pays where both still fit the registers.
    const PAIRED: bool = false;

    /// A slice shorter than this goes one board at a time, in the caller's own code.
    const FEWEST: usize = Self::STEP;

    /// Whether the end of a slice gets a last step, which repeats some boards, or single boards.
    const OVERLAPS: bool = true;

    type Board: Plain;
    type Output: Plain;

    /// The boards, and the output whose stores are to be aligned.
    fn slices(&self) -> (Source<'_, Self::Board>, Sink<'_, Self::Output>);

    #[inline(always)]
    fn len(&self) -> usize {
        self.slices().0.len()
    }

    /// Handles one step's boards from `index` on. If any of them fails, it writes nothing and
    /// returns false.
    fn step<S: Simd>(self, simd: S, index: usize) -> bool;

    /// Handles one board. If it fails, it writes nothing.
    fn fallback(self, index: usize) -> Result<(), BatchError>;
}

impl<O: Operation> Work for O {
    /// The number of boards done.
    type Output = usize;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> usize {
        let (boards, out) = self.slices();
        // Already checked. Saying so here lets the compiler drop the bounds checks of each step.
        assert!(boards.len() == out.len());
        let mut done = if self.len() >= WORTH_ALIGNING { out.unaligned_head() } else { 0 };
        if let Some(failed) = (done > 0).then(|| first_failure(self, done)).flatten() {
            return failed;
        }
        if const { O::PAIRED } {
            done = steps(self, Twice(simd), done, false);
        }
        // The length speaks for every output, however many there are.
        let may_stream = self.len() >= STREAMING_LEN;
        // Not in place, where that would tilt boards twice, and not over streamed stores.
        let may_overlap = O::OVERLAPS && !boards.is(out) && !may_stream;
        done = steps(self, simd, done, may_overlap);
        if may_stream {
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

/// Takes steps from `done` on, until one fails or none fits. If `may_overlap`, the last one starts
/// early enough to end with the slice. Returns the number of boards done.
#[inline(always)]
fn steps<O: Operation, S: Simd>(
    operation: O,
    simd: S,
    mut done: usize,
    may_overlap: bool,
) -> usize {
    let step = O::STEP * S::LANES;
    let Some(last) = operation.len().checked_sub(step) else { return done };
    let end = if may_overlap { operation.len() } else { last + 1 };
    while done < end {
        let index = done.min(last);
        if !operation.step(simd, index) {
            break;
        }
        done = index + step;
    }
    done
}

/// Handles the first `count` boards singly. Out of line, to keep the vector loops small.
#[inline(never)]
fn first_failure(operation: impl Operation, count: usize) -> Option<usize> {
    (0..count).find(|&index| operation.fallback(index).is_err())
}
