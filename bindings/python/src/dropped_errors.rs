//! Raises the errors that numba drops inside `prange`.
//!
//! It drops them in two ways. A worker thread's error ends with that thread's Python state. The
//! calling thread's error stays set while the function goes on, and Python code that numba runs to
//! build the result may clear it. A *pending call* mends both, since the main thread makes that call
//! before it runs any more Python code.

use crate::scalars::value_error;
use pyo3::{ffi, prelude::*};
use std::ffi::{c_int, c_void};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

static WORKERS_MESSAGE: Mutex<Option<String>> = Mutex::new(None);
/// Python's queue is short, and any number of workers may fail.
static IS_QUEUED: AtomicBool = AtomicBool::new(false);

/// Runs as an error is made, on the thread that makes it.
#[pyfunction]
pub fn guard_error(py: Python, message: String) {
    // SAFETY: this thread is attached to Python.
    let is_worker = unsafe { ffi::PyEval_GetFrame() }.is_null();
    if is_worker {
        replace_message(Some(message));
    }
    queue(py);
}

fn replace_message(new: Option<String>) -> Option<String> {
    std::mem::replace(&mut *WORKERS_MESSAGE.lock().ok()?, new)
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
    if let Some(message) = replace_message(None) {
        value_error(format!("a parallel loop stopped part of the way: {message}")).restore(py);
    }
    if !PyErr::occurred(py) {
        return 0;
    }
    // This may have interrupted numba, which could still drop the error.
    queue(py);
    -1
}
