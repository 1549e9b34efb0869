//! The loop that every batch operation shares: vector steps first, then single boards.

use super::{
    error::BatchError,
    isa::{Simd, Work},
};

/// One operation on slices of equal length.
pub trait Job: Copy {
    /// The boards that one step handles, for each lane of a vector.
    const STEP: usize;

    fn len(self) -> usize;

    /// Whether the output is the input, so that no board may be handled twice.
    fn is_in_place(self) -> bool {
        false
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
        let (len, step) = (self.len(), J::STEP * S::LANES);
        let Some(last) = len.checked_sub(step) else { return 0 };
        // With a separate output, the last step may overlap the one before it.
        let end = if self.is_in_place() { last + 1 } else { len };
        let mut done = 0;
        while done < end {
            let index = done.min(last);
            if !self.step(simd, index) {
                break;
            }
            done = index + step;
        }
        done
    }
}
