//! The native half of the Python package. The Python half turns whatever it is given into the flat,
//! contiguous arrays that these functions take: `uint64` for packed boards and `uint8` for wide.
//!
//! Each batch function releases the GIL, and returns the index of the first board whose result does
//! not fit, or `None`.

mod arrays;

use arrays::{Element, read, write};
use numpy::PyArray1;
use pyo3::exceptions::{PyOverflowError, PyValueError};
use pyo3::prelude::*;
use tilt2048::{Backend, Direction, DirectionSet, view};

type Array<'py, T> = Bound<'py, PyArray1<T>>;
type Failed = PyResult<Option<usize>>;

#[derive(FromPyObject)]
enum Boards<'py> {
    Packed(Array<'py, u64>),
    Wide(Array<'py, u8>),
}

#[derive(FromPyObject)]
enum Directions<'py> {
    Each(Array<'py, u8>),
    One(u8),
}

/// Evaluates `body` with `boards` as an array of whichever type it has.
macro_rules! for_either {
    ($boards:ident => $body:expr) => {
        match $boards {
            Boards::Packed($boards) => $body,
            Boards::Wide($boards) => $body,
        }
    };
}

fn value_error(error: impl ToString) -> PyErr {
    PyValueError::new_err(error.to_string())
}

fn backend(capped: bool) -> Backend {
    if capped { Backend::active().capped() } else { Backend::active() }
}

/// Another thread may change the array at any time, and a `Direction` above 3 is undefined
/// behaviour. So directions are checked and used only in a private copy.
fn copy_directions(dirs: &Array<u8>) -> PyResult<Vec<u8>> {
    Ok(read(dirs)?.as_slice()?.to_vec())
}

#[pyfunction]
fn tilt_matrix(board: [[u32; 4]; 4], dir: &str) -> PyResult<[[u32; 4]; 4]> {
    tilt2048::tilt(board, dir).map_err(|error| match error {
        tilt2048::Error::Overflow(_) => PyOverflowError::new_err(error.to_string()),
        _ => value_error(error),
    })
}

#[pyfunction]
fn parse_direction(name: &str) -> PyResult<u8> {
    name.parse::<Direction>().map(|dir| dir as u8).map_err(value_error)
}

#[pyfunction]
fn backend_name() -> &'static str {
    Backend::active().name()
}

/// In place if `out` is `None`.
#[pyfunction]
fn tilt(boards: Boards, dirs: Directions, out: Option<&Bound<PyAny>>, capped: bool) -> Failed {
    let (one, each) = match dirs {
        Directions::One(dir) => (Some(view::directions(&[dir]).map_err(value_error)?[0]), vec![]),
        Directions::Each(dirs) => (None, copy_directions(&dirs)?),
    };
    let (on, each) = (backend(capped), view::directions(&each).map_err(value_error)?);
    for_either!(boards => match out {
        None => arrays::in_place(&boards, |boards| match one {
            Some(dir) => on.tilt_in_place(boards, dir),
            None => on.tilt_each_in_place(boards, each),
        }),
        Some(out) => arrays::map_alike(&boards, out, |boards, out| match one {
            Some(dir) => on.tilt(boards, dir, out),
            None => on.tilt_each(boards, each, out),
        }),
    })
}

#[pyfunction]
fn tilt_with_merged(
    boards: Boards,
    dirs: Array<u8>,
    out: &Bound<PyAny>,
    merged: &Bound<PyAny>,
    capped: bool,
) -> Failed {
    fn run<E: Element>(
        boards: &Array<E>,
        dirs: &[Direction],
        [out, merged]: [&Bound<PyAny>; 2],
        on: Backend,
    ) -> Failed {
        let mut merged = write::<E>(merged.cast()?)?;
        let merged = arrays::slots::<E, E::Board>(merged.as_slice_mut()?);
        arrays::map_alike(boards, out, |boards, out| {
            on.tilt_each_with_merged(boards, dirs, out, merged)
        })
    }
    let dirs = copy_directions(&dirs)?;
    let dirs = view::directions(&dirs).map_err(value_error)?;
    for_either!(boards => run(&boards, dirs, [out, merged], backend(capped)))
}

#[pyfunction]
fn tilt_all(boards: Boards, out: &Bound<PyAny>, capped: bool) -> Failed {
    fn run<E: Element>(boards: &Array<E>, out: &Bound<PyAny>, on: Backend) -> Failed {
        arrays::map::<E, E, [E::Board; 4]>(boards, out.cast()?, |boards, out| {
            on.tilt_all(boards, out)
        })
    }
    for_either!(boards => run(&boards, out, backend(capped)))
}

/// `out` is the bytes of a boolean mask, four for each board.
#[pyfunction]
fn legal_moves(boards: Boards, out: Array<u8>, capped: bool) -> Failed {
    const CHUNK: usize = 1024;
    fn run<E: Element>(boards: &Array<E>, out: &Array<u8>, on: Backend) -> Failed {
        arrays::map::<E, u8, [u8; 4]>(boards, out, |boards, out| {
            let mut sets = [DirectionSet::EMPTY; CHUNK];
            for (boards, out) in boards.chunks(CHUNK).zip(out.chunks_mut(CHUNK)) {
                let sets = &mut sets[..out.len()];
                on.legal_moves(boards, sets)?;
                for (set, mask) in sets.iter().zip(out) {
                    // The multiplication puts bit i at the bottom of byte i.
                    mask.write(((u32::from(set.bits()) * 0x0020_4081) & 0x0101_0101).to_le_bytes());
                }
            }
            Ok(())
        })
    }
    for_either!(boards => run(&boards, &out, backend(capped)))
}

/// In place if `out` is `None`.
#[pyfunction]
fn canonical(boards: Boards, out: Option<&Bound<PyAny>>) -> Failed {
    let on = Backend::active();
    for_either!(boards => match out {
        None => arrays::in_place(&boards, |boards| on.canonical_in_place(boards)),
        Some(out) => arrays::map_alike(&boards, out, |boards, out| on.canonical(boards, out)),
    })
}

#[pyfunction]
fn pack(boards: Array<u8>, out: Array<u64>) -> Failed {
    arrays::map::<_, _, tilt2048::Board>(&boards, &out, |boards, out| {
        Backend::active().pack(boards, out)
    })
}

#[pyfunction]
fn unpack(boards: Array<u64>, out: Array<u8>) -> Failed {
    arrays::map::<_, _, tilt2048::WideBoard>(&boards, &out, |boards, out| {
        Backend::active().unpack(boards, out)
    })
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        backend_name, canonical, legal_moves, pack, parse_direction, tilt, tilt_all, tilt_matrix,
        tilt_with_merged, unpack,
    };
}
