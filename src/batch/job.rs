//! The loop that every batch operation shares: vector steps first, then single boards.

use super::{
    error::BatchError,
    isa::{self, Simd, Work, twice::Twice},
    memory::{Plain, Sink, Source},
};

/// From this many boards on, aligning the stores is worth a few single boards at the start.
const WORTH_ALIGNING: usize = 2048;

/// One operation on slices of equal length.
pub trait Job: Copy {
    /// The boards that one step handles, for each lane of a vector.
    const STEP: usize;

    /// Whether steps run two at a time, which pays where both still fit the registers.
    const PAIRED: bool = false;
    type Board: Plain;
    type Output: Plain;

    fn slices(&self) -> (Source<'_, Self::Board>, Sink<'_, Self::Output>);

    #[inline(always)]
    fn len(&self) -> usize {
        self.slices().0.len()
    }

    /// Handles one step's boards from `index` on. If any of them fails, it writes nothing and
    /// returns false.
    fn step<S: Simd>(self, simd: S, index: usize) -> bool;

    /// Handles one board. If it fails, it writes nothing.
    fn single(self, index: usize) -> Result<(), BatchError>;

    /// Handles the boards that the vector steps left. This is also how the exact index of a failure
    /// is found.
    #[inline(always)]
    fn finish(self, done: usize) -> Result<(), BatchError> {
        for index in done..self.len() {
            self.single(index)?;
        }
        Ok(())
    }
}

impl<J: Job> Work for J {
    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> usize {
        let (boards, out) = self.slices();
        // Already checked. Saying so here lets the compiler drop the bounds checks of each step.
        assert!(boards.len() == out.len());
        let mut done = if self.len() >= WORTH_ALIGNING { out.unaligned_head() } else { 0 };
        if let Some(failed) = (done > 0).then(|| first_failure(self, done)).flatten() {
            return failed;
        }
        if const { J::PAIRED } {
            done = steps(self, Twice(simd), done, false);
        }
        // Not in place, where that would tilt boards twice, and not over streamed stores.
        let may_overlap = !boards.is(out) && !out.is_streaming();
        done = steps(self, simd, done, may_overlap);
        if out.is_streaming() {
            isa::fence();
        }
        done
    }
}

/// Takes steps from `done` on, until one fails or none fits. If `may_overlap`, the last one starts
/// early enough to end with the slice. Returns the number of boards done.
#[inline(always)]
fn steps<J: Job, S: Simd>(job: J, simd: S, mut done: usize, may_overlap: bool) -> usize {
    let step = J::STEP * S::LANES;
    let Some(last) = job.len().checked_sub(step) else { return done };
    let end = if may_overlap { job.len() } else { last + 1 };
    while done < end {
        let index = done.min(last);
        if !job.step(simd, index) {
            break;
        }
        done = index + step;
    }
    done
}

/// Handles the first `count` boards singly. Out of line, to keep the vector loops small.
#[inline(never)]
fn first_failure(job: impl Job, count: usize) -> Option<usize> {
    (0..count).find(|&index| job.single(index).is_err())
}
