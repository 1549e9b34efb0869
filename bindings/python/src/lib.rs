//! The native half of the Python package, which checks and converts boards and directions. The
//! Python half turns sequences and tensors into NumPy arrays, checks picks, and
//! holds the types and docstrings. `docs/architecture.md` follows one call through both.

mod arrays;
mod batch;
mod dropped_errors;
mod matrix;
mod ops;
mod packed;
mod scalars;

use numpy::PyArrayDescrMethods;
use pyo3::prelude::*;
use tilt2048::Backend;

#[pyfunction]
fn backend_name() -> &'static str {
    Backend::active().name()
}

#[pymodule]
fn _native(module: &Bound<PyModule>) -> PyResult<()> {
    // Do all lazy initialisation now. A child process forked in the middle of it would hang.
    let _ = (Backend::active(), numpy::dtype::<u8>(module.py()).itemsize());

    // Several functions call themselves `tilt`, so each also gets a name of its own.
    macro_rules! export {
        ($($($part:ident)::+ as $name:literal),* $(,)?) => {
            $(module.add($name, wrap_pyfunction!($($part)::+, module)?)?;)*
        };
    }
    export!(
        backend_name as "backend_name",
        dropped_errors::raise_guarded as "raise_guarded",
        dropped_errors::notice_freed_error as "notice_freed_error",
        scalars::direction_number as "direction_number",
        batch::directions::direction_numbers as "direction_numbers",
        scalars::direction_images as "direction_images",
        scalars::inverse_symmetry as "inverse_symmetry",
        matrix::tilt as "matrix_tilt",
        matrix::tilt_all as "matrix_tilt_all",
        matrix::merged_tiles as "matrix_merged_tiles",
        matrix::legal_moves as "matrix_legal_moves",
        matrix::trace as "matrix_trace",
        packed::tilt as "packed_tilt",
        packed::tilt_all as "packed_tilt_all",
        packed::merged_tiles as "packed_merged_tiles",
        packed::legal_moves as "packed_legal_moves",
        packed::canonical as "packed_canonical",
        packed::canonical_with_symmetry as "packed_canonical_with_symmetry",
        packed::images as "packed_images",
        packed::pack as "packed_pack",
        packed::unpack as "packed_unpack",
        packed::pick_empty as "packed_pick_empty",
        packed::pick_direction as "packed_pick_direction",
        packed::row_table as "row_table",
        ops::tilt::tilt as "tilt",
        ops::tilt_all::tilt_all as "tilt_all",
        ops::successors::successors as "successors",
        ops::legal_moves::legal_moves as "legal_moves",
        ops::symmetries::canonical as "canonical",
        ops::symmetries::transformed as "transformed",
        ops::symmetries::images as "images",
        ops::picks::pick_empty as "pick_empty",
        ops::picks::pick_direction as "pick_direction",
        ops::pack::pack as "pack",
        ops::pack::unpack as "unpack",
    );
    module.add("VERSION", env!("CARGO_PKG_VERSION"))
}
