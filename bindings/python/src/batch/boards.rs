//! What an array's shape and dtype say about its boards, and the errors that name one of them.

use super::{Encoding, Stop};
use crate::arrays::{self, Array, Dtype, IntegerType, Memory, is_uint64, tuple_text};
use crate::scalars::{Object, type_error, value_error};
use numpy::prelude::*;
use pyo3::{exceptions::PyOverflowError, prelude::*};
use tilt2048::batch::BatchError;

/// The `cells` argument.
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

    /// What an array holds if the caller does not say.
    fn implied(array: &Array) -> PyResult<Cells> {
        match array.shape() {
            _ if !is_uint64(&array.dtype()) => Ok(Cells::Exponents),
            [_, 4, 4] | [_, 16] => Ok(Cells::Exponents),
            [4, 4] => Err(value_error(
                "uint64 of shape (4, 4) could be one board or 16 packed ones: \
                 pass cells=\"exponents\", \"values\" or \"packed\"",
            )),
            _ => Ok(Cells::Packed),
        }
    }
}

pub struct Boards<'py> {
    /// The caller's array, or a plain copy of it.
    array: Array<'py>,
    pub dtype: Dtype<'py>,
    pub memory: Memory,
    /// `None` for packed boards.
    pub encoding: Option<Encoding>,
    pub leading: Vec<usize>,
    /// The shape of one board.
    pub shape: &'static [usize],
}

impl<'py> Boards<'py> {
    pub fn new(array: &Array<'py>, cells: Option<Cells>) -> PyResult<Boards<'py>> {
        let (cells, dtype) = (cells.map_or_else(|| Cells::implied(array), Ok)?, array.dtype());
        let shape: &[usize] = match array.shape() {
            _ if cells == Cells::Packed => &[],
            [.., 4, 4] => &[4, 4],
            [.., 16] => &[16],
            [_] if !is_uint64(&dtype) => return Err(not_packed(&dtype)),
            other => {
                return Err(value_error(format!(
                    "expected boards of shape (..., 4, 4) or (..., 16), or packed ones of uint64; found {}",
                    tuple_text(other)
                )));
            }
        };
        let leading = array.shape()[..array.ndim() - shape.len()].to_vec();
        if !arrays::is_integer(&dtype) {
            let fraction = first_fraction(array, &leading)?.unwrap_or_default();
            return Err(type_error(format!("expected integers, found {dtype}{fraction}")));
        }
        let encoding = match cells {
            Cells::Packed if !is_uint64(&dtype) => return Err(not_packed(&dtype)),
            Cells::Packed => None,
            Cells::Exponents => Some(Encoding::exponents(IntegerType::of(&dtype))),
            Cells::Values => Some(Encoding::values(IntegerType::of(&dtype))),
        };
        let array = arrays::plain(array)?;
        Ok(Boards { memory: Memory::of(&array), array, dtype, encoding, leading, shape })
    }

    /// What `legal_moves` returns, standing in for its boards: masks, or sets of bits.
    pub fn of_legal_moves(array: &Array<'py>) -> PyResult<Boards<'py>> {
        const EXPECTED: &str = "expected a mask as legal_moves returns it";
        let dtype = array.dtype();
        let shape: &[usize] = match (dtype.kind(), dtype.itemsize(), array.shape()) {
            (b'u', 1, _) => &[],
            (b'b', _, [.., 4]) => &[4],
            (b'b', _, other) => {
                let found = tuple_text(other);
                return Err(value_error(format!("{EXPECTED}, of shape (..., 4); found {found}")));
            }
            _ => {
                return Err(type_error(format!(
                    "{EXPECTED}, of dtype bool; found {dtype}. With bits=True it returns uint8"
                )));
            }
        };
        let leading = array.shape()[..array.ndim() - shape.len()].to_vec();
        let array = arrays::plain(array)?;
        Ok(Boards { memory: Memory::of(&array), array, dtype, encoding: None, leading, shape })
    }

    pub fn py(&self) -> Python<'py> {
        self.array.py()
    }

    pub fn len(&self) -> usize {
        self.leading.iter().product()
    }

    /// The error for whatever stopped a call on these boards.
    #[cold]
    pub fn error(&self, stop: Stop) -> PyErr {
        let (index, why) = match stop {
            Stop::BadCell => return self.bad_cell(),
            Stop::Board(index, BatchError::TooLarge { .. }) => {
                (index, "a tile above 32768 (exponent 15) cannot be packed".into())
            }
            Stop::Board(index, _) => {
                let cure = match self.encoding.map(|encoding| encoding.values_raised_by) {
                    None => ", or unpack packed boards".into(),
                    Some(Some(1..)) => format!(", or use a wider dtype than {}", self.dtype),
                    Some(_) => String::new(),
                };
                (
                    index,
                    format!("two of the largest tiles that fit would merge; see capped=True{cure}"),
                )
            }
        };
        PyOverflowError::new_err(format!("{}: {why}", name(&self.leading, index)))
    }

    fn bad_cell(&self) -> PyErr {
        let bad = self.encoding.and_then(|encoding| {
            // SAFETY: the memory rule; `self` holds the array, and the call has stopped writing.
            Some((encoding, unsafe { encoding.first_fault(self.memory) }?))
        });
        let Some((encoding, at)) = bad else {
            return value_error("another thread changed the boards during the call");
        };
        // SAFETY: the memory rule; `self` holds the array, and the call has stopped writing.
        let found = unsafe { encoding.integers.read(self.memory, at) };
        let expected = match encoding.values_raised_by {
            None if is_uint64(&self.dtype) => {
                "0 to 31; pass exponents, not tile values, or say cells=\"values\"; \
                 for packed boards of this shape, say cells=\"packed\""
            }
            None => "0 to 31; pass exponents, not tile values, or say cells=\"values\"",
            Some(_) => "0 or a power of two from 2 to 2**31",
        };
        let (board, row, col) = (name(&self.leading, at / 16), at / 4 % 4, at % 4);
        value_error(format!(
            "{board}, row {row}, column {col} (from 0): found {found}, expected {expected}"
        ))
    }
}

/// The board at this place in reading order, by its full index.
pub fn name(leading: &[usize], mut place: usize) -> String {
    let mut index = leading.to_vec();
    for axis in index.iter_mut().rev() {
        (place, *axis) = (place / *axis, place % *axis);
    }
    match index[..] {
        [] => "the board".into(),
        [only] => format!("board {only}"),
        _ => format!("board {}", tuple_text(&index)),
    }
}

fn not_packed(dtype: &Dtype) -> PyErr {
    type_error(format!(
        "packed boards must be uint64, found {dtype}; other boards have shape (..., 4, 4) or (..., 16)"
    ))
}

/// Names the first float that is not a whole number. That suggests that the array holds no boards.
fn first_fraction(array: &Array, leading: &[usize]) -> PyResult<Option<String>> {
    if array.dtype().kind() != b'f' {
        return Ok(None);
    }
    let floats = arrays::plain(array.call_method1("astype", ("float64",))?.cast()?)?;
    // SAFETY: the array is a new one, and is only read.
    let numbers =
        unsafe { Memory::of(&floats).items::<u64>() }.iter().map(|&bits| f64::from_bits(bits));
    let found = numbers.enumerate().find(|(_, number)| number.fract() != 0.0);
    let board = |at: usize| name(leading, at / (floats.len() / leading.iter().product::<usize>()));
    Ok(found.map(|(at, number)| format!(": {} has {number}", board(at))))
}
