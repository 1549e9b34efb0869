//! The `cells` argument, and what an array holds without it. A default never guesses between two
//! readings that both look right.

use crate::arrays::{self, Array, Memory, is_uint64, tuple_text};
use crate::scalars::{Object, type_error, value_error};
use numpy::prelude::*;
use pyo3::prelude::*;
use tilt2048::WideBoard;

#[derive(Clone, Copy, PartialEq)]
pub enum Cells {
    Exponents,
    Values,
    Packed,
}

impl Cells {
    pub fn read(cells: Option<&Object>) -> PyResult<Option<Cells>> {
        let read = |cells: &Object| match cells.extract::<&str>() {
            Ok("exponents") => Ok(Cells::Exponents),
            Ok("values") => Ok(Cells::Values),
            Ok("packed") => Ok(Cells::Packed),
            _ => Err(value_error(format!(
                "cells must be \"exponents\", \"values\" or \"packed\", found {cells:?}"
            ))),
        };
        cells.map(read).transpose()
    }
}

/// The shape of one board in an array of this shape, unless it is packed.
pub fn board_shape(shape: &[usize]) -> Option<&'static [usize]> {
    match shape {
        [.., 4, 4] => Some(&[4, 4]),
        [.., 16] => Some(&[16]),
        _ => None,
    }
}

/// Refuses a plain array of integers that needs `cells`. Only 8-bit exponents and packed boards do
/// not, unless their numbers suggest something else.
pub fn check_default(array: &Array, memory: Memory, width: usize) -> PyResult<()> {
    let shape = array.shape();
    if width == 1 {
        // SAFETY: the memory rule; the caller holds the array, and it is only read.
        return check_not_one_hot(shape, unsafe { memory.items() });
    }
    if !is_uint64(&array.dtype()) {
        return Err(needs_cells(array)?);
    }
    // SAFETY: the memory rule; the caller holds the array, and it is only read.
    if board_shape(shape).is_some() && may_be_cells(unsafe { memory.items() }) {
        return Err(value_error(format!(
            "uint64 stands for packed boards, but these look like the cells of boards of shape {}: \
             pass cells=\"exponents\", cells=\"values\" or cells=\"packed\"",
            tuple_text(shape)
        )));
    }
    Ok(())
}

#[cold]
fn needs_cells(array: &Array) -> PyResult<PyErr> {
    // Advice to pass `cells` would only hide this mistake.
    let bytes = arrays::plain(array.call_method1("astype", ("uint8",))?.cast()?)?;
    // SAFETY: the array is a new one, and is only read.
    check_not_one_hot(array.shape(), unsafe { Memory::of(&bytes).items() })?;
    Ok(type_error(format!(
        "boards of {} could hold exponents (1, 2, 3) or tile values (2, 4, 8): pass \
         cells=\"exponents\" or cells=\"values\". Only uint8 and int8 are exponents by default",
        array.dtype()
    )))
}

/// Packed boards from a game fail both tests at once. Zeros give zeros by any reading.
fn may_be_cells(numbers: &[u64]) -> bool {
    let is_exponent = |&number: &u64| number <= WideBoard::MAX_EXPONENT.into();
    let is_tile = |&number: &u64| number <= 1 << 31 && number & number.wrapping_sub(2) == 0;
    let are_cells = numbers.iter().all(is_exponent) || numbers.iter().all(is_tile);
    are_cells && numbers.iter().any(|&number| number != 0)
}

fn check_not_one_hot(shape: &[usize], bytes: &[u8]) -> PyResult<()> {
    let Some(axis) = one_hot_axis(shape, bytes).filter(|_| !bytes.is_empty()) else {
        return Ok(());
    };
    Err(value_error(format!(
        "this array of shape {} is one-hot, so it holds no boards: pass its argmax({axis}), with \
         cells=\"exponents\". If they are boards after all, pass that with the array itself",
        tuple_text(shape)
    )))
}

/// The axis of the channels, counted from the end. Each test stops at the first board that fails it.
///
/// No positions of a game can pass, since each has two tiles, or one above 2.
fn one_hot_axis(shape: &[usize], bytes: &[u8]) -> Option<i8> {
    const ONES: u128 = u128::MAX / 255;
    let bits = |sixteen: &[u8]| u128::from_le_bytes(sixteen.try_into().expect("it has 16 bytes"));
    let has_one_one = |channels: u128| channels.is_power_of_two() && channels & ONES != 0;
    if matches!(shape, [.., 4, 4, 16] | [.., 16, 16]) && bytes.chunks(16).map(bits).all(has_one_one)
    {
        return Some(-1);
    }

    let (channels, axis) = match *shape {
        [.., channels @ 9..=32, 4, 4] => (channels, -3),
        [.., channels @ 9..=32, 16] => (channels, -2),
        _ => return None,
    };
    let has_each_cell_once = |planes: &[u8]| {
        let add = |seen: u128, plane: u128| (plane & (seen | !ONES) == 0).then_some(seen | plane);
        planes.chunks(16).map(bits).try_fold(0, add) == Some(ONES)
    };
    bytes.chunks(16 * channels).all(has_each_cell_once).then_some(axis)
}
