//! All four tilts of a step's boards, for each operation that starts from them.

use super::{Block, Exponents, Layout};
use crate::batch::{BatchError, slices::Source};
use crate::simd::{Elementwise, Simd};
use crate::vector_rule::merge;

#[inline(always)]
pub fn step_len<S: Simd, B: Layout>() -> Option<usize> {
    (S::SELECTS_AT_ONCE || !B::IS_PACKED).then_some(4 * S::LANES)
}

/// The lines for [`Layout::to_boards`] after each tilt, and with only the tiles that each made.
/// `None` if a tilt overflows.
#[cfg_attr(optimised, inline(always))]
pub fn of_step<S: Simd, B: Layout, const CAPPED: bool>(
    simd: S,
    boards: Source<B>,
) -> Option<[[Block<S>; 4]; 2]> {
    let exponents = Exponents::<S, B, CAPPED>::new(simd);
    let [columns, rows] = B::load_axes(simd, boards);
    let (columns, rows) = (merge(exponents, columns), merge(exponents, rows));
    // A direction overflows exactly if its opposite does.
    if exponents.overflowed(columns.overflow_bits.or(rows.overflow_bits)) {
        return None;
    }
    let (up, down) = (columns.toward_first(), columns.toward_last());
    let (left, right) = (rows.toward_first(), rows.toward_last());
    Some([
        [up.tilted, down.tilted, left.tilted, right.tilted],
        [up.merged, down.merged, left.merged, right.merged],
    ])
}

/// Passes the four tilts of one board, number `index`, to a closure. The compiler would copy a
/// returned `Result` through memory piece by piece.
#[inline(always)]
pub fn of_one<B: Layout, const CAPPED: bool>(
    board: B,
    index: usize,
    take: impl FnOnce([B; 4]),
) -> Result<(), BatchError> {
    // `const` keeps the other branch, and its stack frame, out of a caller's debug build.
    if const { !CAPPED && !B::IS_PACKED } {
        return board.tilt_all().map(take).or(Err(BatchError::Overflow { index }));
    }
    check_one::<B, CAPPED>(board, index)?;
    take(board.tilt_all_capped());
    Ok(())
}

/// Fails if a tilt of one board overflows. Otherwise the two rules agree on it.
#[inline(always)]
pub fn check_one<B: Layout, const CAPPED: bool>(board: B, index: usize) -> Result<(), BatchError> {
    if !CAPPED && board.tilt_all().is_err() {
        return Err(BatchError::Overflow { index });
    }
    Ok(())
}
