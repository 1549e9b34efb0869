//! Runs a call that gives one plain value for each board, such as its legal moves.

use super::chunks::for_each_chunk;
use super::{Boards, Results, Slots, Stop, check_and_detach};
use crate::arrays::Plain;
use crate::scalars::Object;
use pyo3::prelude::*;
use tilt2048::batch::BatchError;
use tilt2048::{Board, WideBoard};

/// Some of a call's boards, with their cells checked.
pub enum Chunk<'a> {
    Packed(&'a [Board]),
    Wide(&'a [WideBoard]),
}

/// Calls `answer` with the number of a chunk's first board, the chunk, and the slots for its
/// answers. `out` must have been made with `may_replace` false.
pub fn answer_each<'py, T: Plain>(
    boards: &Boards<'py>,
    out: Results<'py>,
    answer: impl Fn(usize, Chunk, Slots<T>) -> Result<(), BatchError> + Send,
) -> PyResult<Object<'py>> {
    let (from, to, encoding, len) = (boards.memory, out.memory, boards.encoding, boards.len());
    assert!(!to.overlaps(from));
    let result = check_and_detach(boards, out.is_callers(), move || {
        // SAFETY: the memory rule; `out` is the only writer, and is apart from the boards.
        let slots = unsafe { to.slots::<T>() };
        let Some(encoding) = encoding else {
            // SAFETY: the memory rule; the boards are only read.
            return answer(0, Chunk::Packed(unsafe { from.items() }), slots).map_err(Stop::at(0));
        };
        let answer_chunk = |first: usize, boards: &[WideBoard]| {
            answer(first, Chunk::Wide(boards), &mut slots[first..][..boards.len()])
        };
        // SAFETY: the memory rule; the boards are only read.
        unsafe { for_each_chunk(from, encoding, len, answer_chunk) }
    });
    out.deliver(boards, result)
}
