//! Runs an operation over an array. Boards that need checking or converting go a chunk at a time,
//! so that each is read from memory once.
//!
//! Every `unsafe` block here leans on [`Results::new`]: an output is writable, and is apart from
//! the boards unless it is exactly their memory and may replace them.

use super::{Boards, Encoding, Results};
use crate::arrays::Memory;
use crate::scalars::Object;
use pyo3::{IntoPyObjectExt, prelude::*};
use std::mem::MaybeUninit;
use tilt2048::batch::{BatchBoard, BatchError};
use tilt2048::{Board, WideBoard, view};

/// The boards, or the results if there are more of those, in a chunk. They fit the fastest cache.
pub const CHUNK: usize = 256;
/// A shorter call is over sooner than another thread could take the GIL.
const WORTH_RELEASING: usize = 2048;

/// So that no vector straddles two cache lines.
#[repr(align(64))]
struct Aligned<T>(T);

pub type Slots<'a, B> = &'a mut [MaybeUninit<B>];

#[derive(Clone, Copy)]
pub enum Stop {
    BadCell,
    /// The board with this index has no result.
    Board(usize, BatchError),
}

impl Stop {
    /// For an error in a chunk that starts with board `first`.
    pub fn at(first: usize) -> impl Fn(BatchError) -> Stop {
        move |error| Stop::Board(first + error.index().expect("the lengths were checked"), error)
    }
}

/// An operation whose results are boards of the type that it is given.
pub trait Operation: Sync {
    /// The places that it needs for each board.
    const RESULTS: usize;

    /// Whether it fills every place, so that the results before a failure can be counted.
    const FILLS_ALL: bool = true;

    /// Handles the boards from number `first` on, and returns the number of results. `merged` is
    /// empty if it is not wanted.
    fn run<B: BatchBoard>(
        &self,
        first: usize,
        boards: &[B],
        out: Slots<B>,
        merged: Slots<B>,
    ) -> Result<usize, BatchError>;
}

pub trait InPlace: Operation {
    fn run_in_place<B: BatchBoard>(&self, boards: &mut [B]) -> Result<(), BatchError>;
}

/// Runs `work` without the GIL, if there is enough of it. Before anything reaches the caller's own
/// memory, it checks every cell.
pub fn run<T: Send>(
    boards: &Boards,
    results: &Results,
    work: impl FnOnce() -> Result<T, Stop> + Send,
) -> Result<T, Stop> {
    let (memory, len) = (boards.memory, boards.len());
    let to_check = boards.encoding.filter(|_| results.is_callers());
    let checked = move || {
        to_check.map_or(Ok(()), |encoding| {
            for_each_chunk(memory, encoding, len, CHUNK, |_, _| Ok(()))
        })?;
        work()
    };
    if len < WORTH_RELEASING { checked() } else { boards.py().detach(checked) }
}

/// Calls `visit` with each chunk of checked boards, and the number of its first.
pub fn for_each_chunk(
    memory: Memory,
    encoding: Encoding,
    len: usize,
    chunk: usize,
    mut visit: impl FnMut(usize, &[WideBoard]) -> Result<(), BatchError>,
) -> Result<(), Stop> {
    let mut buffer = None;
    for first in (0..len).step_by(chunk) {
        let range = 16 * first..16 * len.min(first + chunk);
        let boards = if encoding.is_bytes() {
            // SAFETY: the caller holds the array, and only `map_or_replace` writes over such boards.
            view::wide_boards(&unsafe { memory.items() }[range]).or(Err(Stop::BadCell))?
        } else {
            let bytes = &mut buffer.get_or_insert(Aligned([0; 16 * CHUNK])).0[..range.len()];
            // SAFETY: the caller holds the array. A chunk is converted before it is written over.
            if !unsafe { encoding.narrow(memory, range, bytes) } {
                return Err(Stop::BadCell);
            }
            // SAFETY: a wide board is 16 exponent bytes, and these have just been checked.
            unsafe { std::slice::from_raw_parts(bytes.as_ptr().cast(), bytes.len() / 16) }
        };
        visit(first, boards).map_err(Stop::at(first))?;
    }
    Ok(())
}

/// Writes wide boards to an array, one lot after another.
pub struct WideWriter {
    memory: Memory,
    encoding: Encoding,
    buffer: Aligned<[MaybeUninit<WideBoard>; CHUNK]>,
    pub written: usize,
}

impl WideWriter {
    pub fn new(memory: Memory, encoding: Encoding) -> WideWriter {
        WideWriter { memory, encoding, buffer: Aligned([MaybeUninit::uninit(); CHUNK]), written: 0 }
    }

    /// Room for the next `len` boards, at most a chunk. It is empty if there is no array.
    pub fn room(&mut self, len: usize) -> Slots<'_, WideBoard> {
        if self.memory.is_empty() {
            return &mut [];
        }
        if self.encoding.is_bytes() {
            // SAFETY: see above; the library writes only whole boards.
            return &mut unsafe { self.memory.slots() }[self.written..][..len];
        }
        &mut self.buffer.0[..len]
    }

    /// # Safety
    /// The first `len` places of the last [`room`](Self::room) have been written.
    pub unsafe fn keep(&mut self, len: usize) {
        if !self.memory.is_empty() && !self.encoding.is_bytes() {
            // SAFETY: the caller's word for the boards, and see above for the array.
            unsafe {
                let boards = std::slice::from_raw_parts(self.buffer.0[..len].as_ptr().cast(), len);
                self.encoding.widen(view::exponents(boards), self.memory, 16 * self.written);
            }
        }
        self.written += len;
    }
}

/// Fills `out`, and `merged` unless that is empty. Returns the number of results.
pub fn fill<O: Operation>(
    operation: &O,
    boards: &Boards,
    out: &Results,
    merged: Memory,
) -> Result<usize, Stop> {
    let (from, to, encoding, len) = (boards.memory, out.memory, boards.encoding, boards.len());
    run(boards, out, move || {
        let Some(encoding) = encoding else {
            // SAFETY: see above; the library writes only whole boards.
            let result =
                unsafe { operation.run::<Board>(0, from.items(), to.slots(), merged.slots()) };
            return result.map_err(Stop::at(0));
        };
        let (mut out, mut merged) =
            (WideWriter::new(to, encoding), WideWriter::new(merged, encoding));
        for_each_chunk(from, encoding, len, CHUNK / O::RESULTS, |first, boards| {
            let room = O::RESULTS * boards.len();
            let result = operation.run(first, boards, out.room(room), merged.room(room));
            let before = |error: BatchError| error.index().filter(|_| O::FILLS_ALL).unwrap_or(0);
            let len = result.unwrap_or_else(|error| O::RESULTS * before(error));
            // SAFETY: the operation has written that many to each.
            unsafe {
                out.keep(len);
                merged.keep(len);
            }
            result.map(drop)
        })?;
        Ok(out.written)
    })
}

/// The results in the boards' own dtype, on a new axis if each has several. With `with_merged` they
/// are a pair.
pub fn map<'py, O: Operation>(
    operation: &O,
    boards: &Boards<'py>,
    out: Option<&Object<'py>>,
    with_merged: bool,
) -> PyResult<Object<'py>> {
    let each = [&[O::RESULTS][..usize::from(O::RESULTS > 1)], boards.shape].concat();
    let room = |out| Results::new(boards, &each, &boards.dtype, out, false);
    let (out, merged) = (room(out)?, with_merged.then(|| room(None)).transpose()?);
    let result =
        fill(operation, boards, &out, merged.as_ref().map_or(Memory::NONE, |merged| merged.memory));
    let out = out.deliver(boards, result)?;
    match merged {
        Some(merged) => (out, merged.deliver(boards, result)?).into_bound_py_any(boards.py()),
        None => Ok(out),
    }
}

/// [`map`], which needs no copy where `out` is the boards.
pub fn map_or_replace<'py>(
    operation: &impl InPlace,
    boards: &Boards<'py>,
    out: Option<&Object<'py>>,
) -> PyResult<Object<'py>> {
    let out = Results::new(boards, boards.shape, &boards.dtype, out, true)?;
    let (memory, is_packed) = (boards.memory, boards.encoding.is_none());
    if !out.memory.is(memory) || boards.encoding.is_some_and(|encoding| !encoding.is_bytes()) {
        let result = fill(operation, boards, &out, Memory::NONE);
        return out.deliver(boards, result);
    }
    let result = run(boards, &out, move || {
        // SAFETY: see above. `run` has checked the cells.
        unsafe {
            match is_packed {
                true => operation.run_in_place::<Board>(memory.items_mut()),
                false => operation.run_in_place::<WideBoard>(memory.items_mut()),
            }
        }
        .map_err(Stop::at(0))
    });
    out.deliver(boards, result)
}
