//! NumPy arrays as slices of boards, lent to a call that runs without the GIL.
//!
//! Python code in another thread may write to an array meanwhile. That can spoil the answers but
//! not memory, because the library's `unsafe` code relies on nothing about a board's bytes.

use crate::{Array, Failed, value_error};
use numpy::{PyArrayMethods, PyReadonlyArray1, PyReadwriteArray1};
use pyo3::prelude::*;
use std::{mem::MaybeUninit, slice};
use tilt2048::batch::{BatchBoard, BatchError};
use tilt2048::{Board, WideBoard, view, view::ViewError};

/// The integer that an array of some board type is made of.
pub trait Element: numpy::Element + Copy {
    type Board: BatchBoard + Output + Sync;
    fn boards(raw: &[Self]) -> Result<&[Self::Board], ViewError>;
    fn boards_mut(raw: &mut [Self]) -> Result<&mut [Self::Board], ViewError>;
}

impl Element for u64 {
    type Board = Board;

    fn boards(raw: &[u64]) -> Result<&[Board], ViewError> {
        Ok(view::boards(raw))
    }

    fn boards_mut(raw: &mut [u64]) -> Result<&mut [Board], ViewError> {
        Ok(view::boards_mut(raw))
    }
}

impl Element for u8 {
    type Board = WideBoard;

    fn boards(raw: &[u8]) -> Result<&[WideBoard], ViewError> {
        view::wide_boards(raw)
    }

    fn boards_mut(raw: &mut [u8]) -> Result<&mut [WideBoard], ViewError> {
        view::wide_boards_mut(raw)
    }
}

/// What a call writes: types with no padding, so that their bytes are valid integers.
pub trait Output: Send {}
impl Output for u8 {}
impl Output for Board {}
impl Output for WideBoard {}
impl<T: Output> Output for [T; 4] {}

const IN_USE: &str = "the array is in use by a batch call in another thread";

pub fn read<'py, E: Element>(array: &Array<'py, E>) -> PyResult<PyReadonlyArray1<'py, E>> {
    array.try_readonly().map_err(|_| value_error(IN_USE))
}

pub fn write<'py, E: Element>(array: &Array<'py, E>) -> PyResult<PyReadwriteArray1<'py, E>> {
    array.try_readwrite().map_err(|_| value_error(IN_USE))
}

/// An output array, whatever it holds, as places for `T`s.
pub fn slots<E: Element, T: Output>(raw: &mut [E]) -> &mut [MaybeUninit<T>] {
    const { assert!(align_of::<T>() <= align_of::<E>()) };
    // SAFETY: the slots are aligned and lie within `raw`. Callers only write whole `T`s to them,
    // which leaves valid integers.
    unsafe { slice::from_raw_parts_mut(raw.as_mut_ptr().cast(), size_of_val(raw) / size_of::<T>()) }
}

pub fn map<E: Element, O: Element, T: Output>(
    boards: &Array<E>,
    out: &Array<O>,
    call: impl FnOnce(&[E::Board], &mut [MaybeUninit<T>]) -> Result<(), BatchError> + Send,
) -> Failed {
    let (py, boards, mut out) = (boards.py(), read(boards)?, write(out)?);
    let (boards, out) = (boards.as_slice()?, slots(out.as_slice_mut()?));
    failed_index(py.detach(|| Ok(call(E::boards(boards)?, out))))
}

/// [`map`] into an array of the same type.
pub fn map_alike<E: Element>(
    boards: &Array<E>,
    out: &Bound<PyAny>,
    call: impl FnOnce(&[E::Board], &mut [MaybeUninit<E::Board>]) -> Result<(), BatchError> + Send,
) -> Failed {
    map::<E, E, E::Board>(boards, out.cast()?, call)
}

pub fn in_place<E: Element>(
    boards: &Array<E>,
    call: impl FnOnce(&mut [E::Board]) -> Result<(), BatchError> + Send,
) -> Failed {
    let (py, mut boards) = (boards.py(), write(boards)?);
    let boards = boards.as_slice_mut()?;
    failed_index(py.detach(|| Ok(call(E::boards_mut(boards)?))))
}

fn failed_index(result: Result<Result<(), BatchError>, ViewError>) -> Failed {
    match result {
        Ok(Ok(())) => Ok(None),
        Ok(Err(error)) => error.index().map(Some).ok_or_else(|| value_error(error)),
        Err(error) => Err(value_error(format!("{error}; pass exponents, not tile values"))),
    }
}
