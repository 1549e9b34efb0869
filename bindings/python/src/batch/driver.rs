//! Runs an operation whose results are boards over an array. `arrays.rs` states the memory rule.

use super::chunks::{WideReader, WideWriter, for_each_chunk};
use super::{Boards, Encoding, Results, conversion::Outgoing};
use crate::arrays::Memory;
use crate::scalars::{Object, value_error};
use pyo3::{IntoPyObjectExt, prelude::*, types::PyList, types::PyTuple};
use std::mem::MaybeUninit;
use tilt2048::batch::{BatchBoard, BatchError};
use tilt2048::{Board, WideBoard};

/// A shorter call is over sooner than another thread could take the GIL.
const WORTH_RELEASING: usize = 2048;

pub type Slots<'a, B> = &'a mut [MaybeUninit<B>];

/// Why a call ended early. `Boards::error` words it, once the GIL is held again.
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
    /// The most results that one board has.
    const RESULTS: usize;

    /// Whether every board has exactly that many, so that the results before a failure can be
    /// counted.
    const FILLS_ALL: bool = true;

    /// Handles the boards from number `first` on, and returns the number of results. `merged` is
    /// empty if it is not wanted.
    fn apply<B: BatchBoard>(
        &self,
        first: usize,
        boards: &[B],
        out: Slots<B>,
        merged: Slots<B>,
    ) -> Result<usize, BatchError>;
}

pub trait InPlace: Operation {
    fn apply_in_place<B: BatchBoard>(&self, boards: &mut [B]) -> Result<(), BatchError>;
}

/// Runs `work`, without the GIL if the array is long.
///
/// If `writes_callers_array`, it first checks every cell, so that a bad one leaves that array
/// untouched. Otherwise it does so only after an overflow, because a bad cell anywhere is the error
/// to report.
pub fn check_and_detach<T: Send>(
    boards: &Boards,
    writes_callers_array: bool,
    work: impl FnOnce() -> Result<T, Stop> + Send,
) -> Result<T, Stop> {
    let (memory, encoding, len) = (boards.memory, boards.encoding, boards.len());
    let check = move || {
        // SAFETY: the memory rule; `boards` holds the array, and `work` is not running.
        encoding.map_or(Ok(()), |encoding| unsafe {
            for_each_chunk(memory, encoding, len, |_, _| Ok(()))
        })
    };
    let checked = move || {
        if writes_callers_array {
            return check().and_then(|()| work());
        }
        work().map_err(|stop| match stop {
            Stop::Board(..) => check().err().unwrap_or(stop),
            Stop::BadCell => stop,
        })
    };
    detach_if_long(boards.py(), len, checked)
}

pub fn detach_if_long<T: Send>(py: Python, len: usize, work: impl FnOnce() -> T + Send) -> T {
    if len < WORTH_RELEASING { work() } else { py.detach(work) }
}

/// Fills `out`, and `merged` if there is one. Returns the number of results.
pub fn fill<O: Operation>(
    operation: &O,
    boards: &Boards,
    out: &Results,
    merged: Option<&Results>,
) -> Result<usize, Stop> {
    let writes_callers_array = out.is_callers() || merged.is_some_and(Results::is_callers);
    let merged = merged.map_or(Memory::NONE, |merged| merged.memory);
    let (from, to, encoding, len) = (boards.memory, out.memory, boards.encoding, boards.len());
    check_and_detach(boards, writes_callers_array, move || {
        let Some(encoding) = encoding else {
            // SAFETY: the memory rule; packed boards are replaced only by `map_or_replace` itself,
            // so these outputs are apart from them. The library writes only whole boards.
            let result =
                unsafe { operation.apply::<Board>(0, from.items(), to.slots(), merged.slots()) };
            return result.map_err(Stop::at(0));
        };
        // SAFETY: the memory rule; `map_or_replace` passes the boards as `out` only if they need
        // converting.
        unsafe { fill_by_chunks(operation, from, encoding, len, [to, merged]) }
    })
}

/// [`fill`] for wide boards. Each chunk's results are widened while the next chunk is read.
///
/// # Safety
/// The memory rule holds, with one exception: boards that need converting may be exactly `out`.
/// That is sound because each chunk is copied to a buffer before its place is written.
unsafe fn fill_by_chunks<O: Operation>(
    operation: &O,
    boards: Memory,
    encoding: Encoding,
    len: usize,
    [out, merged]: [Memory; 2],
) -> Result<usize, Stop> {
    let mut reader = WideReader::new(boards, encoding);
    // SAFETY: the memory rule, which this function requires.
    let (mut out, mut merged) =
        unsafe { (WideWriter::new(out, encoding), WideWriter::new(merged, encoding)) };
    let mut outgoing = Outgoing::NONE;
    for chunk in reader.chunks(len, O::RESULTS) {
        let (first, room) = (chunk.start, O::RESULTS * chunk.len());
        // SAFETY: the memory rule; `outgoing` goes to the chunk before, which is apart from this
        // one.
        let boards = unsafe { reader.read(chunk, outgoing) }?;
        let result = operation.apply(first, boards, out.room(room), merged.room(room));
        let count = match result {
            Ok(count) => count,
            // The boards before the one that failed still get their results.
            Err(error) if O::FILLS_ALL => O::RESULTS * error.index().unwrap_or(0),
            Err(_) => 0,
        };
        // SAFETY: the operation has written that many to each.
        unsafe {
            outgoing = out.keep(count);
            encoding.widen(merged.keep(count));
        }
        if let Err(error) = result {
            // SAFETY: the memory rule, which this function requires.
            unsafe { encoding.widen(outgoing) };
            return Err(Stop::at(first)(error));
        }
    }
    // SAFETY: the memory rule, which this function requires.
    unsafe { encoding.widen(outgoing) };
    Ok(out.written)
}

/// The results in the boards' own dtype, on a new axis if each has several. With `with_merged` they
/// are a pair.
pub fn map<'py, O: Operation>(
    operation: &O,
    boards: &Boards<'py>,
    out: Option<&Object<'py>>,
    with_merged: bool,
) -> PyResult<Object<'py>> {
    let new_axis: &[usize] = if O::RESULTS > 1 { &[O::RESULTS] } else { &[] };
    let shape_for_each_board = [new_axis, boards.shape].concat();
    let room = |out| Results::new(boards, &shape_for_each_board, &boards.dtype, out, false);
    if !with_merged {
        let out = room(out)?;
        let result = fill(operation, boards, &out, None);
        return out.deliver(boards, result);
    }
    let [first, second] = pair(out)?;
    let (out, merged) = (room(first.as_ref())?, room(second.as_ref())?);
    if let (Some(first), Some(second)) = (first, second) {
        let numpy = boards.py().import("numpy")?;
        if numpy.call_method1("shares_memory", (first, second))?.is_truthy()? {
            return Err(value_error("the two arrays of out overlap"));
        }
    }
    let result = fill(operation, boards, &out, Some(&merged));
    let (out, merged) = (out.deliver(boards, result), merged.deliver(boards, result));
    (out?, merged?).into_bound_py_any(boards.py())
}

/// `out` is one array, for the boards, or a pair. Either of those may be `None`.
fn pair<'py>(out: Option<&Object<'py>>) -> PyResult<[Option<Object<'py>>; 2]> {
    match out.filter(|out| out.is_instance_of::<PyTuple>() || out.is_instance_of::<PyList>()) {
        Some(both) => {
            both.extract().map_err(|_| value_error("out must be one array or a pair of them"))
        }
        None => Ok([out.cloned(), None]),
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
    let needs_converting = boards.encoding.is_some_and(|encoding| !encoding.is_bytes());
    if !out.memory.is(memory) || needs_converting {
        let result = fill(operation, boards, &out, None);
        return out.deliver(boards, result);
    }
    let result = check_and_detach(boards, out.is_callers(), move || {
        // SAFETY: the memory rule; this is the only slice. `check_and_detach` has checked the
        // cells.
        unsafe {
            match is_packed {
                true => operation.apply_in_place::<Board>(memory.items_mut()),
                false => operation.apply_in_place::<WideBoard>(memory.items_mut()),
            }
        }
        .map_err(Stop::at(0))
    });
    out.deliver(boards, result)
}
