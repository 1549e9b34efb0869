//! One packed board, as an int. `tilt2048.packed` exports most of these as they are, since even a
//! Python wrapper would double their time. So their comments are the docstrings.

use crate::scalars::{self, Object, integer, symmetry, type_error, value_error};
use pyo3::{exceptions::PyOverflowError, prelude::*, types::PyBytes};
use tilt2048::{Board, Overflow};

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
#[pyfunction]
#[pyo3(signature = (board, direction, *, capped = false))]
pub fn tilt(board: &Object, direction: &Object, capped: bool) -> PyResult<u64> {
    let (board, dir) = (read(board)?, scalars::direction(direction)?);
    let tilted = if capped { Ok(board.tilt_capped(dir)) } else { board.tilt(dir) };
    Ok(tilted.map_err(overflow_error)?.to_bits())
}

/// Return all four tilts of the packed board: up, down, left, right.
#[pyfunction]
#[pyo3(signature = (board, *, capped = false))]
pub fn tilt_all(board: &Object, capped: bool) -> PyResult<(u64, u64, u64, u64)> {
    let board = read(board)?;
    let all = if capped { Ok(board.tilt_all_capped()) } else { board.tilt_all() };
    Ok(all.map_err(overflow_error)?.map(Board::to_bits).into())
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
pub fn legal_moves(board: &Object, capped: bool) -> PyResult<u8> {
    let board = read(board)?;
    Ok(if capped { board.legal_moves_capped() } else { board.legal_moves() }.bits())
}

#[pyfunction]
pub fn row_table(py: Python<'_>) -> Bound<'_, PyBytes> {
    PyBytes::new(
        py,
        &Board::row_table().iter().flat_map(|entry| entry.to_ne_bytes()).collect::<Vec<u8>>(),
    )
}
