//! Only the tilts that change their board.

use crate::arrays::Array;
use crate::batch::{Boards, Cells, Operation, Results, Slots, fill};
use crate::scalars::{Object, backend};
use pyo3::{prelude::*, types::PySlice};
use tilt2048::Backend;
use tilt2048::batch::{BatchBoard, BatchError};

#[pyfunction]
pub fn successors<'py>(
    boards: &Array<'py>,
    capped: &Object,
    cells: Option<&Object>,
) -> PyResult<Object<'py>> {
    let boards = Boards::new(boards, Cells::read(cells)?)?;
    let room = Results::new(&boards, &[&[4], boards.shape].concat(), &boards.dtype, None, false)?;
    let count = fill(&Successors(backend(capped)?), &boards, &room, None);
    let all = room.deliver(&boards, count)?;
    let flat = all.call_method1("reshape", ([&[4 * boards.len()], boards.shape].concat(),))?;
    flat.get_item(PySlice::new(boards.py(), 0, count.unwrap_or(0) as isize, 1))
}

struct Successors(Backend);

impl Operation for Successors {
    const RESULTS: usize = 4;
    const FILLS_ALL: bool = false;

    fn apply<B: BatchBoard>(
        &self,
        _: usize,
        boards: &[B],
        out: Slots<B>,
        _: Slots<B>,
    ) -> Result<usize, BatchError> {
        self.0.successors(boards, out)
    }
}
