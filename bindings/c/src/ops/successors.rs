//! Only the tilts that change their board.

use crate::arguments::{Array, CBoard};
use crate::batch_calls::{capped, exact};
use crate::status::guarded;
use tilt2048::{Backend, Board};

/// Writes only the tilts that change their board, by board and then by direction, and their number
/// to `*count`. `out` has room for `4 * len` boards; what follows the successors has no meaning.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn tilt2048_batch_successors(
    boards: *const u64,
    len: usize,
    out: *mut u64,
    count: *mut usize,
) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { batch_successors(exact(), boards, len, out, count) }
}

/// `tilt2048_batch_successors` under the capped rule.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn tilt2048_batch_successors_capped(
    boards: *const u64,
    len: usize,
    out: *mut u64,
    count: *mut usize,
) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { batch_successors(capped(), boards, len, out, count) }
}

unsafe fn batch_successors(
    on: Backend,
    boards: *const u64,
    len: usize,
    out: *mut u64,
    count: *mut usize,
) -> i32 {
    // SAFETY: the crate's contract, and each output is apart from every other array.
    guarded(|| unsafe {
        let (boards, count) = (Board::checked(boards, len)?, Array::<usize>::new(count, 1)?);
        // `len` boards fit in memory, so this cannot wrap.
        let out = Array::<Board>::new(out, 4 * len)?;
        out.check_apart(&boards)?;
        count.check_apart(&boards)?;
        count.check_apart(&out)?;
        count.slots()[0].write(on.successors(boards.get(), out.slots())?);
        Ok(())
    })
}
