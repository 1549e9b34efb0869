//! All four tilts of a step's boards, for each operation that starts from them.

use super::{Block, Exponents, Layout};
use crate::batch::{BatchError, slices::Source};
use crate::simd::{Elementwise, Simd};
use crate::vector_rule::merge;

/// One packed board's four tilts are so cheap that only a full step of two lanes beats them.
pub const fn fewest<B: Layout>() -> usize {
    4 * B::PER_LANE
}

/// The lines for [`Layout::to_boards`] after each tilt, and with only the tiles that each made.
/// `None` if a tilt overflows.
#[cfg_attr(optimised, inline(always))]
pub fn of_step<S: Simd, B: Layout, const CAPPED: bool>(
    simd: S,
    boards: Source<B>,
    index: usize,
) -> Option<[[Block<S>; 4]; 2]> {
    let exponents = Exponents::<S, B, CAPPED>::new(simd);
    let [columns, rows] = B::load_axes(simd, boards, index);
    let (columns, rows) = (merge(exponents, columns), merge(exponents, rows));
    // A direction overflows exactly if its opposite does.
    if exponents.overflowed(columns.overflow_bits.or(rows.overflow_bits)) {
        return None;
    }
    let (up, down) = (columns.toward_first(), columns.toward_last());
    let (left, right) = (rows.toward_first(), rows.toward_last());
    Some([
        [up.tilted, down.tilted, left.tilted, right.tilted],
        [up.made, down.made, left.made, right.made],
    ])
}

/// After this the two rules agree, so the capped calls serve both. Their results need no `Result`,
/// which the compiler would copy through memory piece by piece.
#[inline(always)]
pub fn check<B: Layout, const CAPPED: bool>(board: B, index: usize) -> Result<(), BatchError> {
    if !CAPPED && board.tilt_all().is_err() { Err(BatchError::Overflow { index }) } else { Ok(()) }
}
