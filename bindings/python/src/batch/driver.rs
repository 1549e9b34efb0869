//! Runs an operation over an array.
//!
//! Every `unsafe` block here leans on [`Results::new`]: an output is writable, and is apart from
//! the boards unless it is exactly their memory and may replace them.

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

/// Runs `work` without the GIL, if there is enough of it. If an output `is_callers` own
/// memory, it first checks every cell. A bad cell comes before any other failure, wherever it is.
pub fn check_and_detach<T: Send>(
    boards: &Boards,
    is_callers: bool,
    work: impl FnOnce() -> Result<T, Stop> + Send,
) -> Result<T, Stop> {
    let (memory, encoding, len) = (boards.memory, boards.encoding, boards.len());
    let check = move || {
        // SAFETY: `boards` holds the array.
        encoding.map_or(Ok(()), |encoding| unsafe {
            for_each_chunk(memory, encoding, len, |_, _| Ok(()))
        })
    };
    let checked = move || {
        if is_callers {
            return check().and_then(|()| work());
        }
        work().map_err(|stop| match stop {
            Stop::Board(..) => check().err().unwrap_or(stop),
            Stop::BadCell => stop,
        })
    };
    if len < WORTH_RELEASING { checked() } else { boards.py().detach(checked) }
}

/// Fills `out`, and `merged` if there is one. Returns the number of results.
pub fn fill<O: Operation>(
    operation: &O,
    boards: &Boards,
    out: &Results,
    merged: Option<&Results>,
) -> Result<usize, Stop> {
    let is_callers = out.is_callers() || merged.is_some_and(Results::is_callers);
    let merged = merged.map_or(Memory::NONE, |merged| merged.memory);
    let (from, to, encoding, len) = (boards.memory, out.memory, boards.encoding, boards.len());
    check_and_detach(boards, is_callers, move || {
        let Some(encoding) = encoding else {
            // SAFETY: see above; the library writes only whole boards.
            let result =
                unsafe { operation.apply::<Board>(0, from.items(), to.slots(), merged.slots()) };
            return result.map_err(Stop::at(0));
        };
        // SAFETY: see above. Boards that are replaced are converted first, a chunk ahead.
        unsafe { fill_by_chunks(operation, from, encoding, len, [to, merged]) }
    })
}

/// # Safety
/// The outputs are writable. They are apart from the boards, unless those need converting and are
/// exactly the first output.
unsafe fn fill_by_chunks<O: Operation>(
    operation: &O,
    boards: Memory,
    encoding: Encoding,
    len: usize,
    [out, merged]: [Memory; 2],
) -> Result<usize, Stop> {
    let mut reader = WideReader::new(boards, encoding);
    // SAFETY: the caller's word.
    let (mut out, mut merged) =
        unsafe { (WideWriter::new(out, encoding), WideWriter::new(merged, encoding)) };
    let mut outgoing = Outgoing::NONE;
    for chunk in reader.chunks(len, O::RESULTS) {
        let (first, room) = (chunk.start, O::RESULTS * chunk.len());
        // SAFETY: the caller's word, and what is outgoing belongs to the chunk before.
        let boards = unsafe { reader.read(chunk, outgoing) }?;
        let result = operation.apply(first, boards, out.room(room), merged.room(room));
        let before = |error: BatchError| error.index().filter(|_| O::FILLS_ALL).unwrap_or(0);
        let count = result.unwrap_or_else(|error| O::RESULTS * before(error));
        // SAFETY: the operation has written that many to each.
        unsafe {
            outgoing = out.keep(count);
            encoding.widen(merged.keep(count));
        }
        if let Err(error) = result {
            // SAFETY: the caller's word.
            unsafe { encoding.widen(outgoing) };
            return Err(Stop::at(first)(error));
        }
    }
    // SAFETY: the caller's word.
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
    let each = [&[O::RESULTS][..usize::from(O::RESULTS > 1)], boards.shape].concat();
    let room = |out| Results::new(boards, &each, &boards.dtype, out, false);
    if !with_merged {
        let out = room(out)?;
        let result = fill(operation, boards, &out, None);
        return out.deliver(boards, result);
    }
    let [first, second] = pair(out)?;
    let (out, merged) = (room(first.as_ref())?, room(second.as_ref())?);
    if let (Some(first), Some(second)) = (first, second) {
        if boards
            .py()
            .import("numpy")?
            .call_method1("shares_memory", (first, second))?
            .is_truthy()?
        {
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
    if !out.memory.is(memory) || boards.encoding.is_some_and(|encoding| !encoding.is_bytes()) {
        let result = fill(operation, boards, &out, None);
        return out.deliver(boards, result);
    }
    let result = check_and_detach(boards, out.is_callers(), move || {
        // SAFETY: see above. `check_and_detach` has checked the cells.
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
