//! What an array's shape and dtype say about its boards, and the errors that name one of them.

use super::cells::{self, Cells};
use super::{Encoding, Stop};
use crate::arrays::{self, Array, Dtype, IntegerType, Memory, is_uint64, tuple_text};
use crate::scalars::{type_error, value_error};
use numpy::prelude::*;
use pyo3::{exceptions::PyOverflowError, prelude::*};
use tilt2048::batch::BatchError;

pub struct Boards<'py> {
    /// The caller's array.
    given: Array<'py>,
    /// That, or a plain copy of it.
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
    pub fn new(given: &Array<'py>, stated: Option<Cells>) -> PyResult<Boards<'py>> {
        let dtype = given.dtype();
        let cells =
            stated.unwrap_or(if is_uint64(&dtype) { Cells::Packed } else { Cells::Exponents });
        let shape: &[usize] = match (cells::board_shape(given.shape()), given.shape()) {
            _ if cells == Cells::Packed => &[],
            (Some(shape), _) => shape,
            (None, [_]) if !is_uint64(&dtype) => return Err(not_packed(&dtype)),
            (None, other) => {
                return Err(value_error(format!(
                    "expected boards of shape (..., 4, 4) or (..., 16), or packed ones of uint64; found {}",
                    tuple_text(other)
                )));
            }
        };
        let leading = given.shape()[..given.ndim() - shape.len()].to_vec();
        if !arrays::is_integer(&dtype) {
            let fraction = first_fraction(given, &leading)?.unwrap_or_default();
            return Err(type_error(format!("expected integers, found {dtype}{fraction}")));
        }
        let integers = IntegerType::of(&dtype);
        let encoding = match cells {
            Cells::Packed if !is_uint64(&dtype) => return Err(not_packed(&dtype)),
            Cells::Packed => None,
            Cells::Exponents => Some(Encoding::exponents(integers)),
            Cells::Values => Some(Encoding::values(integers)),
        };
        let array = arrays::plain(given)?;
        let memory = Memory::of(&array);
        if stated.is_none() {
            cells::check_default(&array, memory, integers.width)?;
        }
        Ok(Boards { given: given.clone(), array, dtype, memory, encoding, leading, shape })
    }

    pub fn py(&self) -> Python<'py> {
        self.array.py()
    }

    pub fn len(&self) -> usize {
        self.leading.iter().product()
    }

    /// The error for whatever stopped a call on these boards. `out` is the caller's.
    #[cold]
    pub fn error(&self, stop: Stop, out: Option<&Array>) -> PyErr {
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
        let board = name(&self.leading, index);
        let is_half_done = index > 0 && out.is_some_and(|out| self.shares_memory_with(out));
        let resume = match is_half_done {
            true => format!(
                ". The boards before it are already done, in place, and a retry would tilt them \
                 twice: resume at {board}"
            ),
            false => String::new(),
        };
        PyOverflowError::new_err(format!("{board}: {why}{resume}"))
    }

    fn shares_memory_with(&self, out: &Array) -> bool {
        let shares = || {
            self.py()
                .import("numpy")?
                .call_method1("shares_memory", (&self.given, out))?
                .is_truthy()
        };
        shares().unwrap_or(true)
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
