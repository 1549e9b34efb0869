//! Between packed boards and the others. Here `cells` describes the side that is not packed.

use crate::arrays::{Array, IntegerType, is_uint64};
use crate::batch::{
    Boards, CHUNK, Cells, Chunk, Encoding, Results, Stop, WideWriter, answer_each, check_and_detach,
};
use crate::scalars::{Object, value_error};
use numpy::prelude::*;
use pyo3::prelude::*;
use tilt2048::{Backend, Board};

fn unpacked_cells(cells: Option<&Object>) -> PyResult<Option<Cells>> {
    match Cells::read(cells)? {
        Some(Cells::Packed) => Err(value_error(
            "here cells describes the boards that are not packed: expected \"exponents\" or \"values\"",
        )),
        cells => Ok(cells),
    }
}

#[pyfunction]
pub fn pack<'py>(
    boards: &Array<'py>,
    out: Option<&Object<'py>>,
    cells: Option<&Object>,
) -> PyResult<Object<'py>> {
    if cells.is_none() && is_uint64(&boards.dtype()) {
        return Err(value_error(
            "pack takes boards of shape (..., 4, 4) or (..., 16), but uint64 stands for packed ones: \
             if these are not, pass cells=\"exponents\" or cells=\"values\"",
        ));
    }
    let mut boards = Boards::new(boards, unpacked_cells(cells)?)?;
    boards.encoding = boards.encoding.map(Encoding::unraised);
    let out = Results::new(&boards, &[], &numpy::dtype::<u64>(boards.py()), out, false)?;
    answer_each::<Board>(&boards, out, |_, chunk, packed| match chunk {
        Chunk::Wide(boards) => Backend::active().pack(boards, packed),
        Chunk::Packed(_) => unreachable!("packed boards were refused"),
    })
}

#[pyfunction]
pub fn unpack<'py>(
    boards: &Array<'py>,
    out: Option<&Object<'py>>,
    cells: Option<&Object>,
) -> PyResult<Object<'py>> {
    let (boards, py) = (Boards::new(boards, Some(Cells::Packed))?, boards.py());
    let is_values = unpacked_cells(cells)? == Some(Cells::Values);
    let dtype = if is_values { numpy::dtype::<u32>(py) } else { numpy::dtype::<u8>(py) };
    let integers = IntegerType::of(&dtype);
    let encoding =
        if is_values { Encoding::values(integers) } else { Encoding::exponents(integers) };
    let is_flat = out
        .and_then(|out| out.cast::<numpy::PyUntypedArray>().ok())
        .is_some_and(|out| out.shape().last() == Some(&16));
    let out = Results::new(&boards, if is_flat { &[16] } else { &[4, 4] }, &dtype, out, false)?;
    let (from, to) = (boards.memory, out.memory);
    let result = check_and_detach(&boards, out.is_callers(), move || {
        // SAFETY: the memory rule; `out` is the only writer, and is apart from the boards.
        let mut writer = unsafe { WideWriter::new(to, encoding) };
        // SAFETY: the memory rule; the boards are only read.
        for boards in unsafe { from.items::<Board>() }.chunks(CHUNK) {
            Backend::active().unpack(boards, writer.room(boards.len())).map_err(Stop::at(0))?;
            // SAFETY: `unpack` has written them all.
            unsafe { encoding.widen(writer.keep(boards.len())) };
        }
        Ok(())
    });
    out.deliver(&boards, result)
}
