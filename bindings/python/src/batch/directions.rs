//! One direction for all boards, or one for each.

use super::{Encoding, boards::name};
use crate::arrays::{self, Array, IntegerType, Memory, tuple_text};
use crate::scalars::{Object, direction, type_error, value_error};
use numpy::{PyUntypedArray, prelude::*};
use pyo3::{exceptions::PyTypeError, prelude::*};
use tilt2048::Direction;

pub enum Directions {
    One(Direction),
    /// A private copy. Another thread may change the caller's array at any time, and a `Direction`
    /// above 3 is undefined behaviour.
    Each(Vec<u8>),
}

impl Directions {
    pub fn new(value: &Object, leading: &[usize]) -> PyResult<Directions> {
        let Ok(array) = value.cast::<PyUntypedArray>() else {
            return direction(value).map(Directions::One);
        };
        if array.ndim() == 0 {
            return direction(&array.call_method0("item")?).map(Directions::One);
        }
        let (array, mut numbers) =
            (broadcast(array, leading, "direction")?, vec![0; leading.iter().product()]);
        let read = |index: usize, item: &Object| {
            direction(item).map_err(|error| {
                let message = format!("{}: {}", name(leading, index), error.value(value.py()));
                let is_type_error = error.is_instance_of::<PyTypeError>(value.py());
                if is_type_error { type_error(message) } else { value_error(message) }
            })
        };
        if arrays::is_integer(&array.dtype()) {
            let array = arrays::plain(&array)?;
            let encoding = Encoding::directions(IntegerType::of(&array.dtype()));
            // SAFETY: the memory rule; `array` is held here, and is only read.
            if unsafe { encoding.narrow(Memory::of(&array), &mut numbers) } {
                return Ok(Directions::Each(numbers));
            }
            // SAFETY: the memory rule; `array` is held here, and is only read.
            if let Some(index) = unsafe { encoding.first_fault(Memory::of(&array)) } {
                read(index, &array.call_method1("item", (index,))?)?;
            }
        }

        // The array holds names, or else something that `read` will name in its error.
        let items = array.call_method0("ravel")?.call_method0("tolist")?.try_iter()?;
        for (index, (item, number)) in items.zip(&mut numbers).enumerate() {
            *number = read(index, &item?)? as u8;
        }
        Ok(Directions::Each(numbers))
    }
}

pub fn broadcast<'py>(array: &Array<'py>, leading: &[usize], item: &str) -> PyResult<Array<'py>> {
    if array.shape() == leading {
        return Ok(array.clone());
    }
    let stretched = array.py().import("numpy")?.call_method1("broadcast_to", (array, leading));
    let mismatch = |_| {
        let count: usize = leading.iter().product();
        value_error(format!(
            "expected a {item} for each of {count} boards, in a shape that broadcasts to {}; found {}",
            tuple_text(leading),
            tuple_text(array.shape())
        ))
    };
    Ok(stretched.map_err(mismatch)?.cast_into()?)
}

/// The number of each direction in an array of names or numbers, in reading order.
#[pyfunction]
pub fn direction_numbers(dirs: &Array) -> PyResult<Vec<u8>> {
    Ok(match Directions::new(dirs, dirs.shape())? {
        Directions::One(dir) => vec![dir as u8],
        Directions::Each(numbers) => numbers,
    })
}
