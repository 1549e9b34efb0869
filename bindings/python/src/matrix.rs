//! One board of tile values, as nested sequences or as an array.

use crate::arrays::{self, Array, Dtype, IntegerType, Memory, with_width};
use crate::scalars::{Object, direction, flag, integer, type_error, type_name, value_error};
use numpy::{PyUntypedArray, prelude::*};
use pyo3::exceptions::PyOverflowError;
use pyo3::types::{PyFloat, PyInt, PyList, PySequence, PyString};
use pyo3::{IntoPyObjectExt, prelude::*};
use tilt2048::{Cell, WideBoard};

type Tiles = [[u32; 4]; 4];

#[pyfunction]
pub fn tilt<'py>(board: &Object<'py>, dir: &Object) -> PyResult<Object<'py>> {
    let dir = direction(dir)?;
    let tiles = read(board)?;
    let tilted = tilt2048::tilt(tiles, dir).map_err(|error| match error {
        tilt2048::Error::Overflow(_) => overflow_error(error),
        _ => tile_error(error, tiles),
    })?;
    write(board, &[tilted])
}

#[pyfunction]
pub fn tilt_all<'py>(board: &Object<'py>, merged: &Object) -> PyResult<Object<'py>> {
    let wide = read_wide(board)?;
    let write = |boards: [WideBoard; 4]| write(board, &boards.map(WideBoard::to_tiles));
    if flag(merged, "merged")? {
        let (all, merged) = wide.tilt_all_with_merged().map_err(overflow_error)?;
        (write(all)?, write(merged)?).into_bound_py_any(board.py())
    } else {
        write(wide.tilt_all().map_err(overflow_error)?)
    }
}

#[pyfunction]
pub fn merged_tiles<'py>(board: &Object<'py>, dir: &Object) -> PyResult<Object<'py>> {
    let made = read_wide(board)?.merged_tiles(direction(dir)?).map_err(overflow_error)?;
    write(board, &[made.to_tiles()])
}

#[pyfunction]
pub fn legal_moves(board: &Object) -> PyResult<u8> {
    Ok(read_wide(board)?.legal_moves().bits())
}

type Place = (usize, usize);

/// For each tile: where it is, where it goes, and whether it merges.
#[pyfunction]
pub fn trace(board: &Object, dir: &Object) -> PyResult<Vec<(Place, Place, bool)>> {
    let dir = direction(dir)?;
    let (trace, place) = (read_wide(board)?.trace(dir), |cell: Cell| (cell.row(), cell.col()));
    let slide = |from| Some((place(from), place(trace.destination(from)?), trace.merges(from)));
    Ok(Cell::all().filter_map(slide).collect())
}

pub fn overflow_error(error: impl ToString) -> PyErr {
    PyOverflowError::new_err(error.to_string())
}

pub fn read_wide(board: &Object) -> PyResult<WideBoard> {
    let tiles = read(board)?;
    WideBoard::from_tiles(tiles).map_err(|error| tile_error(error, tiles))
}

#[cold]
fn tile_error(error: impl std::fmt::Display, tiles: Tiles) -> PyErr {
    let may_be_exponents = tiles.as_flattened().iter().all(|&number| number < 32);
    let hint = "; this takes tile values, and tilt2048.batch takes exponents";
    value_error(format!("{error}{}", if may_be_exponents { hint } else { "" }))
}

fn read(board: &Object) -> PyResult<Tiles> {
    let mut tiles = Tiles::default();
    let is_integer_matrix =
        |array: &&Array| array.shape() == [4, 4] && arrays::is_integer(&array.dtype());
    if let Some(array) = board.cast::<PyUntypedArray>().ok().filter(is_integer_matrix) {
        let array = arrays::plain(array)?;
        let (memory, integers) = (Memory::of(&array), IntegerType::of(&array.dtype()));
        for (cell, tile) in Cell::all().zip(tiles.as_flattened_mut()) {
            // SAFETY: the array is alive, and is only read.
            let number = unsafe { integers.read(memory, cell.index()) };
            *tile = number.try_into().map_err(|_| out_of_range(cell, number < 0, number))?;
        }
        return Ok(tiles);
    }

    let rows = four(board, || "the board".into(), "rows")?;
    let mut cells = Cell::all();
    for (row, tiles) in tiles.iter_mut().enumerate() {
        let values = four(&rows.get_item(row)?, || format!("row {row}"), "cells")?;
        for (tile, cell) in tiles.iter_mut().zip(&mut cells) {
            *tile = read_cell(&values.get_item(cell.col())?, cell)?;
        }
    }
    Ok(tiles)
}

#[inline]
fn read_cell(value: &Object, cell: Cell) -> PyResult<u32> {
    let wrong = || type_error(format!("{cell} (from 0): expected an integer, found {value:?}"));
    let number = integer(value).or_else(|| whole_number(value)).ok_or_else(wrong)?;
    number.extract().map_err(|_| out_of_range(cell, number.lt(0).unwrap_or(false), &number))
}

/// `None`, or a float with no fraction, as an `int`.
fn whole_number<'py>(value: &Object<'py>) -> Option<Object<'py>> {
    let int = value.py().get_type::<PyInt>();
    if value.is_none() {
        return int.call0().ok();
    }
    let dtype = || value.getattr("dtype").ok()?.cast_into::<numpy::PyArrayDescr>().ok();
    let is_float = value.is_instance_of::<PyFloat>()
        || !value.is_instance_of::<PyUntypedArray>() && dtype()?.kind() == b'f';
    let number = is_float.then(|| int.call1((value,)))?.ok()?;
    value.eq(&number).ok()?.then_some(number)
}

#[cold]
fn out_of_range(cell: Cell, is_negative: bool, number: impl std::fmt::Display) -> PyErr {
    if is_negative {
        return value_error(format!("{cell} (from 0): {number} is not a tile"));
    }
    overflow_error(format!("{cell} (from 0): {number} is above the largest tile, 2**31"))
}

/// `value` as a list of four `parts`.
fn four<'py>(
    value: &Object<'py>,
    name: impl Fn() -> String,
    parts: &str,
) -> PyResult<Bound<'py, PyList>> {
    let list = match value.cast::<PyList>() {
        Ok(list) => list.clone(),
        Err(_) => {
            // Not `tolist` on a masked array, which would give `None`, an empty cell, for a masked
            // one.
            let value = match value.cast::<PyUntypedArray>() {
                Ok(array) if array.ndim() > 0 && value.hasattr("mask")? => {
                    value.py().get_type::<PyList>().call1((value,))?
                }
                Ok(_) => value.call_method0("tolist")?,
                Err(_) => value.clone(),
            };
            let sequence =
                value.cast::<PySequence>().ok().filter(|_| !value.is_instance_of::<PyString>());
            let wrong = || {
                let found = type_name(&value);
                type_error(format!("{}: expected a sequence of 4 {parts}, found {found}", name()))
            };
            sequence.ok_or_else(wrong)?.to_list()?
        }
    };
    match list.len() {
        4 => Ok(list),
        len => Err(value_error(format!("{}: expected 4 {parts}, found {len}", name()))),
    }
}

/// One board or several, in the form that `like` has.
fn write<'py>(like: &Object<'py>, boards: &[Tiles]) -> PyResult<Object<'py>> {
    match (like.cast::<PyUntypedArray>(), boards) {
        (Ok(array), _) => write_array(&array.dtype(), boards),
        (_, [board]) => board.into_bound_py_any(like.py()),
        _ => boards.into_bound_py_any(like.py()),
    }
}

fn write_array<'py>(dtype: &Dtype<'py>, boards: &[Tiles]) -> PyResult<Object<'py>> {
    // Floats and objects can hold integers too.
    let storage =
        if arrays::is_integer(dtype) { dtype.clone() } else { numpy::dtype::<u32>(dtype.py()) };
    let (integers, tiles) = (IntegerType::of(&storage), boards.as_flattened().as_flattened());
    let is_half = (dtype.kind(), dtype.itemsize()) == (b'f', 2);
    let top = 1 << if is_half { 15 } else { integers.top_exponent() };
    if let Some(at) = tiles.iter().position(|&tile| tile > top) {
        let (row, col, tile) = (at / 4 % 4, at % 4, tiles[at]);
        return Err(overflow_error(format!(
            "row {row}, column {col} (from 0): the new {tile} does not fit {dtype}"
        )));
    }
    let shape = [boards.len(), 4, 4];
    let array = arrays::empty(&shape[usize::from(boards.len() == 1)..], &storage)?;
    with_width!(integers.width, T => {
        // SAFETY: the array is new, and each slot gets a number.
        let slots = unsafe { Memory::of(&array).slots::<T>() };
        #[allow(clippy::unnecessary_cast)]
        slots.iter_mut().zip(tiles).for_each(|(slot, &tile)| _ = slot.write(tile as T));
    });
    arrays::with_dtype(array, dtype)
}
