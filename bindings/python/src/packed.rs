//! One packed board, as an int. `tilt2048.packed` exports most of these as they are, since even a
//! Python wrapper would double their time. So their comments are the docstrings.

use crate::matrix;
use crate::scalars::{self, Object, integer, symmetry, type_error, value_error};
use pyo3::types::{PyBytes, PyTuple};
use pyo3::{IntoPyObjectExt, exceptions::PyOverflowError, prelude::*};
use tilt2048::{Board, Cell, Direction, DirectionSet, Overflow};

#[inline]
fn read(board: &Object) -> PyResult<Board> {
    let wrong = || type_error(format!("expected a packed board as an integer, found {board:?}"));
    let bits = integer(board).ok_or_else(wrong)?;
    let outside = |_| value_error(format!("{bits} is no packed board: expected 0 to 2**64 - 1"));
    bits.extract().map(Board::from_bits).map_err(outside)
}

#[cold]
fn overflow_error(overflow: Overflow) -> PyErr {
    PyOverflowError::new_err(format!("{overflow}; see capped=True"))
}

/// Return the packed board after one tilt. With `capped`, 32768 slides but never merges.
///
/// With `merged=True` it returns a pair, whose second board has only the tiles that the tilt made.
#[pyfunction]
#[pyo3(signature = (board, direction, *, capped = false, merged = false))]
pub fn tilt<'py>(
    board: &Object<'py>,
    direction: &Object,
    capped: bool,
    merged: bool,
) -> PyResult<Object<'py>> {
    let (py, board, dir) = (board.py(), read(board)?, scalars::direction(direction)?);
    let tilted = if capped { Ok(board.tilt_capped(dir)) } else { board.tilt(dir) };
    let tilted = tilted.map_err(overflow_error)?.to_bits();
    match merged {
        true => (tilted, board.merged_tiles_capped(dir).to_bits()).into_bound_py_any(py),
        false => tilted.into_bound_py_any(py),
    }
}

/// Return all four tilts of the packed board: up, down, left, right.
///
/// With `merged=True` it returns a pair, as `tilt` does.
#[pyfunction]
#[pyo3(signature = (board, *, capped = false, merged = false))]
pub fn tilt_all<'py>(board: &Object<'py>, capped: bool, merged: bool) -> PyResult<Object<'py>> {
    let (py, board) = (board.py(), read(board)?);
    let four = |boards: [Board; 4]| <(_, _, _, _)>::from(boards.map(Board::to_bits));
    let all = if capped { Ok(board.tilt_all_capped()) } else { board.tilt_all() };
    let all = four(all.map_err(overflow_error)?);
    match merged {
        true => (all, four(board.tilt_all_with_merged_capped().1)).into_bound_py_any(py),
        false => all.into_bound_py_any(py),
    }
}

/// Return a packed board of only the tiles that the tilt makes, where they end up.
#[pyfunction]
#[pyo3(signature = (board, direction, *, capped = false))]
pub fn merged_tiles(board: &Object, direction: &Object, capped: bool) -> PyResult<u64> {
    let (board, dir) = (read(board)?, scalars::direction(direction)?);
    let made = if capped { Ok(board.merged_tiles_capped(dir)) } else { board.merged_tiles(dir) };
    Ok(made.map_err(overflow_error)?.to_bits())
}

/// Return the least of the board's eight images, or of those that the symmetry `under` reaches.
#[pyfunction]
#[pyo3(signature = (board, *, under = None))]
pub fn canonical(board: &Object, under: Option<&Object>) -> PyResult<u64> {
    let (board, under) = (read(board)?, under.map(symmetry).transpose()?);
    Ok(under.map_or_else(|| board.canonical(), |under| board.canonical_under(under)).to_bits())
}

#[pyfunction]
pub fn canonical_with_symmetry(board: &Object) -> PyResult<(u64, u8)> {
    let (least, symmetry) = read(board)?.canonical_with_symmetry();
    Ok((least.to_bits(), symmetry as u8))
}

/// Return a tuple of the board's eight images, in the order of `Symmetry`.
#[pyfunction]
pub fn images<'py>(board: &Object<'py>) -> PyResult<Bound<'py, PyTuple>> {
    PyTuple::new(board.py(), read(board)?.images().map(Board::to_bits))
}

#[pyfunction]
pub fn pack(board: &Object) -> PyResult<u64> {
    let packed = Board::try_from(matrix::read_wide(board)?);
    packed.map(Board::to_bits).map_err(matrix::overflow_error)
}

/// Return the packed board as four lists of tile values.
#[pyfunction]
pub fn unpack(board: &Object) -> PyResult<[[u32; 4]; 4]> {
    Ok(read(board)?.to_tiles())
}

#[pyfunction]
pub fn legal_moves(board: &Object, capped: bool) -> PyResult<u8> {
    let board = read(board)?;
    Ok(if capped { board.legal_moves_capped() } else { board.legal_moves() }.bits())
}

/// The Python half has checked the pick.
#[pyfunction]
pub fn pick_empty(board: &Object, pick: u16) -> PyResult<usize> {
    let cell = read(board)?.pick_empty(pick).map(Cell::index);
    cell.ok_or_else(|| value_error("the board is full, so it has no empty cell to pick"))
}

#[pyfunction]
pub fn pick_direction(moves: &Object, pick: u16) -> PyResult<u8> {
    let set = match integer(moves) {
        Some(bits) => bits.extract().ok().and_then(DirectionSet::from_bits).ok_or_else(|| {
            value_error(format!("expected a set of directions from 0 to 15, found {bits}"))
        })?,
        None => set_of_members(moves)?,
    };
    Ok(set.pick(pick).unwrap_or(Direction::Up) as u8)
}

fn set_of_members(moves: &Object) -> PyResult<DirectionSet> {
    let is_flag = |item: Object| item.extract::<f64>().is_ok_and(|flag| flag == 0.0 || flag == 1.0);
    if moves.len().is_ok_and(|len| len == 4) && moves.try_iter()?.flatten().all(is_flag) {
        return Err(type_error(
            "expected what packed.legal_moves returns, found a mask: pass np.flatnonzero(mask)",
        ));
    }
    moves.try_iter()?.map(|dir| scalars::direction(&dir?)).collect()
}

#[pyfunction]
pub fn row_table(py: Python<'_>) -> Bound<'_, PyBytes> {
    PyBytes::new(
        py,
        &Board::row_table().iter().flat_map(|entry| entry.to_ne_bytes()).collect::<Vec<u8>>(),
    )
}
