//! The array that a call writes, and how it reaches the caller.

use super::{Boards, Stop};
use crate::arrays::{self, Array, Dtype, Memory, tuple_text};
use crate::scalars::{Object, type_error, type_name, value_error};
use numpy::{PyUntypedArray, prelude::*};
use pyo3::{prelude::*, types::PySlice};

pub struct Results<'py> {
    /// A plain array: the caller's `out` if that can be written as it is, and otherwise a new one.
    written: Array<'py>,
    out: Option<Array<'py>>,
    dtype: Dtype<'py>,
    pub memory: Memory,
}

impl<'py> Results<'py> {
    /// Room for one result of shape `each` for every board. It is writable, and apart from the
    /// boards, as the memory rule needs. With `may_replace`, it may instead be exactly the boards'
    /// memory.
    pub fn new(
        boards: &Boards<'py>,
        each: &[usize],
        dtype: &Dtype<'py>,
        out: Option<&Object<'py>>,
        may_replace: bool,
    ) -> PyResult<Results<'py>> {
        Self::apart_from(boards.memory, &[&boards.leading, each].concat(), dtype, out, may_replace)
    }

    /// The same for any input, and the shape of the whole result.
    pub fn apart_from(
        input: Memory,
        shape: &[usize],
        dtype: &Dtype<'py>,
        out: Option<&Object<'py>>,
        may_replace: bool,
    ) -> PyResult<Results<'py>> {
        let out = out.map(|out| checked(out, shape, dtype)).transpose()?;
        let is_usable = |out: &&Array| {
            let is_free = |out: Memory| !out.overlaps(input) || may_replace && out.is(input);
            arrays::is_plain(out) && is_free(Memory::of(out))
        };
        let written = match out.as_ref().filter(is_usable) {
            Some(out) => out.clone(),
            None => arrays::empty(shape, dtype)?,
        };
        Ok(Results { memory: Memory::of(&written), written, out, dtype: dtype.clone() })
    }

    /// Whether results go straight into the caller's `out`. A bad cell must leave that untouched,
    /// so then every cell is checked before the first write.
    pub fn is_callers(&self) -> bool {
        self.out.as_ref().is_some_and(|out| out.is(&self.written))
    }

    /// Hands over the results. After an overflow, only those before it reach the caller's `out`.
    pub fn deliver<T>(self, boards: &Boards, result: Result<T, Stop>) -> PyResult<Object<'py>> {
        let Err(stop) = result else { return self.deliver_all() };
        if let (Some(out), Stop::Board(index, _), false) = (&self.out, stop, self.is_callers()) {
            let before = PySlice::new(out.py(), 0, (out.len() / boards.len() * index) as isize, 1);
            let results = self.written.getattr("flat")?.get_item(&before)?;
            out.getattr("flat")?.set_item(before, results)?;
        }
        Err(boards.error(stop, self.out.as_ref()))
    }

    pub fn deliver_all(self) -> PyResult<Object<'py>> {
        let is_staged = !self.is_callers();
        let Some(out) = self.out else { return arrays::with_dtype(self.written, &self.dtype) };
        if is_staged {
            out.set_item(out.py().Ellipsis(), self.written)?;
        }
        Ok(out.into_any())
    }
}

fn checked<'py>(out: &Object<'py>, shape: &[usize], dtype: &Dtype) -> PyResult<Array<'py>> {
    let wrong = |_| type_error(format!("out must be a NumPy array, found {}", type_name(out)));
    let out = out.cast::<PyUntypedArray>().map_err(wrong)?;
    let found = out.dtype();
    if (found.kind(), found.itemsize()) != (dtype.kind(), dtype.itemsize()) {
        return Err(type_error(format!("out must have dtype {dtype}, found {found}")));
    }
    if out.shape() != shape {
        let (shape, found) = (tuple_text(shape), tuple_text(out.shape()));
        return Err(value_error(format!("out must have shape {shape}, found {found}")));
    }
    if !arrays::is_writable(out) {
        return Err(value_error("out is read-only"));
    }
    Ok(out.clone())
}
