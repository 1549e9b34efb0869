//! All four tilts of each board.

use crate::arrays::{Array, in_groups};
use crate::batch::{Boards, Cells, Operation, Slots, map};
use crate::scalars::{Object, backend, flag};
use pyo3::prelude::*;
use tilt2048::Backend;
use tilt2048::batch::{BatchBoard, BatchError};

#[pyfunction]
pub fn tilt_all<'py>(
    boards: &Array<'py>,
    out: Option<&Object<'py>>,
    capped: &Object,
    merged: &Object,
    cells: Option<&Object>,
) -> PyResult<Object<'py>> {
    let boards = Boards::new(boards, Cells::read(cells)?)?;
    map(&TiltAll(backend(capped)?), &boards, out, flag(merged, "merged")?)
}

struct TiltAll(Backend);

impl Operation for TiltAll {
    const RESULTS: usize = 4;

    fn apply<B: BatchBoard>(
        &self,
        _: usize,
        boards: &[B],
        out: Slots<B>,
        merged: Slots<B>,
    ) -> Result<usize, BatchError> {
        match merged {
            [] => self.0.tilt_all(boards, in_groups::<B, 4>(out))?,
            _ => self.0.tilt_all_with_merged(
                boards,
                in_groups::<B, 4>(out),
                in_groups::<B, 4>(merged),
            )?,
        }
        Ok(out.len())
    }
}
