//! Raises the errors that numba drops inside `prange`.
//!
//! It drops them in two ways. A worker thread's error ends with that thread's Python state. The
//! calling thread's error stays set while the function goes on, and Python code that numba runs to
//! build the result may clear it. A *pending call* raises either one in the main thread.
//!
//! CPython makes that call soon, but promises no moment, so the caller may have left its `try`.
//! Nothing tells a worker which thread started its loop, so no other thread can be told.

use crate::scalars::value_error;
use pyo3::exceptions::PyValueError;
use pyo3::types::{PyTuple, PyType};
use pyo3::{ffi, prelude::*};
use std::cell::Cell;
use std::ffi::{c_int, c_void};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

type Object<'py> = Bound<'py, PyAny>;

/// The message of an error that was dropped.
static DROPPED: Mutex<Option<String>> = Mutex::new(None);
/// Python's queue is short, and any number of workers may fail.
static IS_QUEUED: AtomicBool = AtomicBool::new(false);

/// A call from Python that is under way.
#[derive(Clone, Copy, PartialEq)]
struct Call {
    frame: *mut ffi::PyObject,
    instruction: isize,
}

thread_local! {
    /// The thread's last error, and the call that made it.
    static LAST_ERROR: Cell<Option<(*mut ffi::PyObject, Call)>> = const { Cell::new(None) };
}

/// Makes an error and raises it at once. numba would otherwise make one only to free it, which
/// could not be told from dropping it.
#[pyfunction]
pub fn raise_guarded(class: &Object, message: String) -> PyResult<()> {
    let py = class.py();
    let error = py.get_type::<PyValueError>().call_method1("__new__", (class, &message))?;
    match running_calls(py).next() {
        Some(call) => LAST_ERROR.set(Some((error.as_ptr(), call))),
        // Only a worker has no Python caller.
        None => *dropped() = Some(message),
    }
    queue(py);
    Err(PyErr::from_value(error))
}

/// Runs as an error is freed, and returns something for Python to call as `__del__`. The error was
/// dropped if its call is still running, and it never reached that call's frame.
#[pyfunction]
pub fn notice_freed_error<'py>(error: &Object<'py>) -> PyResult<Bound<'py, PyType>> {
    let py = error.py();
    if let Some((_, call)) = LAST_ERROR.get().filter(|&(last, _)| last == error.as_ptr()) {
        LAST_ERROR.set(None);
        let entries = chain(error.getattr("__traceback__").ok(), "tb_next");
        let mut frames = entries.filter_map(|entry| entry.getattr("tb_frame").ok());
        let was_seen = frames.any(|frame| frame.as_ptr() == call.frame);
        if !was_seen && running_calls(py).any(|running| running == call) {
            *dropped() = Some(error.to_string());
            queue(py);
        }
    }
    Ok(py.get_type::<PyTuple>())
}

/// This thread's, the innermost first.
fn running_calls(py: Python) -> impl Iterator<Item = Call> {
    // SAFETY: this thread is attached to Python, which lends its frame or gives null.
    let innermost = unsafe { Bound::from_borrowed_ptr_or_opt(py, ffi::PyEval_GetFrame().cast()) };
    chain(innermost, "f_back").map_while(|frame| {
        let instruction = frame.getattr("f_lasti").ok()?.extract().ok()?;
        Some(Call { frame: frame.as_ptr(), instruction })
    })
}

/// The objects of a linked list.
fn chain<'py>(first: Option<Object<'py>>, link: &str) -> impl Iterator<Item = Object<'py>> {
    std::iter::successors(first, move |object| object.getattr(link).ok())
}

fn dropped() -> MutexGuard<'static, Option<String>> {
    DROPPED.lock().unwrap_or_else(PoisonError::into_inner)
}

fn queue(_attached: Python) {
    if !IS_QUEUED.swap(true, Relaxed) {
        // SAFETY: the function lives as long as the process, and ignores its argument.
        let status = unsafe { ffi::Py_AddPendingCall(Some(raise), std::ptr::null_mut()) };
        IS_QUEUED.store(status == 0, Relaxed);
    }
}

/// The pending call. It returns -1 to raise the error that is set.
extern "C" fn raise(_: *mut c_void) -> c_int {
    // SAFETY: Python makes a pending call on an attached thread.
    let py = unsafe { Python::assume_attached() };
    IS_QUEUED.store(false, Relaxed);
    let last = dropped().take();
    if let Some(message) = last {
        value_error(format!("a parallel loop stopped part of the way: {message}")).restore(py);
    }
    if !PyErr::occurred(py) {
        return 0;
    }
    // This may have interrupted numba, which could still drop the error.
    queue(py);
    -1
}
