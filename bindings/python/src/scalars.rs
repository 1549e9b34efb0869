//! Single arguments: integers, flags, directions and symmetries.

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyInt, PyString};
use tilt2048::{Backend, Direction, Symmetry};

pub type Object<'py> = Bound<'py, PyAny>;

const EXPECTED_DIRECTION: &str = "expected 0 (up), 1 (down), 2 (left) or 3 (right)";

pub fn value_error(error: impl ToString) -> PyErr {
    PyValueError::new_err(error.to_string())
}

pub fn type_error(error: impl ToString) -> PyErr {
    PyTypeError::new_err(error.to_string())
}

pub fn type_name(value: &Object) -> String {
    value.get_type().name().map(|name| name.to_string()).unwrap_or_default()
}

/// Describes an array or a list, which may be too long to print.
fn several(value: &Object) -> Option<String> {
    let len = value.len().ok().filter(|_| !value.is_instance_of::<PyString>())?;
    Some(format!("{} of length {len}", type_name(value)))
}

/// Any integer scalar as an `int`, such as NumPy's or a 0-d array. A truth value is none.
#[inline]
pub fn integer<'py>(value: &Object<'py>) -> Option<Object<'py>> {
    if value.is_exact_instance_of::<PyInt>() {
        return Some(value.clone());
    }
    if value.is_instance_of::<PyInt>() {
        return (!value.is_instance_of::<PyBool>()).then(|| value.clone());
    }
    // `tolist` shows a truth value or a masked one for what it is, where `__index__` would not.
    let number = value.call_method0("tolist").or_else(|_| value.call_method0("__index__")).ok()?;
    number.is_exact_instance_of::<PyInt>().then_some(number)
}

pub fn flag(value: &Object, name: &str) -> PyResult<bool> {
    let wrong = |_| type_error(format!("{name} must be True or False, found {}", type_name(value)));
    value.extract().map_err(wrong)
}

pub fn backend(capped: &Object) -> PyResult<Backend> {
    Ok(if flag(capped, "capped")? { Backend::active().capped() } else { Backend::active() })
}

/// A name in any letter case, or a number.
#[inline]
pub fn direction(value: &Object) -> PyResult<Direction> {
    if let Ok(name) = value.cast::<PyString>() {
        return name.to_str()?.parse().map_err(value_error);
    }
    let found = || several(value).unwrap_or_else(|| format!("{value:?}"));
    let wrong = || type_error(format!("expected a direction's name or number, found {}", found()));
    let number = integer(value).ok_or_else(wrong)?;
    let unknown = || value_error(format!("unknown direction {number}: {EXPECTED_DIRECTION}"));
    number.extract().ok().and_then(Direction::from_index).ok_or_else(unknown)
}

pub fn symmetry(value: &Object) -> PyResult<Symmetry> {
    let wrong = || match several(value) {
        Some(found) => type_error(format!(
            "expected a Symmetry or its number, found {found}: to give each board a symmetry of \
             its own, index the result of `images`"
        )),
        None => type_error(format!("expected a Symmetry or its number, found {value:?}")),
    };
    let number = integer(value).ok_or_else(wrong)?;
    let found = number.extract().ok().and_then(|index: usize| Symmetry::ALL.get(index));
    found.copied().ok_or_else(|| value_error(format!("unknown symmetry {number}: expected 0 to 7")))
}

#[pyfunction]
pub fn direction_number(dir: &Object) -> PyResult<u8> {
    Ok(direction(dir)? as u8)
}

/// Where up, down, left and right point after the symmetry.
#[pyfunction]
pub fn direction_images(by: &Object) -> PyResult<[u8; 4]> {
    let by = symmetry(by)?;
    Ok(Direction::ALL.map(|dir| dir.transformed(by) as u8))
}

#[pyfunction]
pub fn inverse_symmetry(of: &Object) -> PyResult<u8> {
    Ok(symmetry(of)?.inverse() as u8)
}
