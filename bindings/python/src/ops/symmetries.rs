//! Each board's images, and the least of them.

use crate::arrays::{Array, in_groups};
use crate::batch::{Boards, Cells, InPlace, Operation, Slots, map, map_or_replace};
use crate::scalars::{Object, symmetry};
use pyo3::prelude::*;
use tilt2048::batch::{self, BatchBoard, BatchError};
use tilt2048::{Backend, Symmetry};

#[pyfunction]
pub fn images<'py>(
    boards: &Array<'py>,
    out: Option<&Object<'py>>,
    cells: Option<&Object>,
) -> PyResult<Object<'py>> {
    map(&Images, &Boards::new(boards, Cells::read(cells)?)?, out, false)
}

#[pyfunction]
pub fn canonical<'py>(
    boards: &Array<'py>,
    out: Option<&Object<'py>>,
    under: Option<&Object>,
    cells: Option<&Object>,
) -> PyResult<Object<'py>> {
    let boards = Boards::new(boards, Cells::read(cells)?)?;
    map_or_replace(&Canonical(under.map(symmetry).transpose()?), &boards, out)
}

#[pyfunction]
pub fn transformed<'py>(
    boards: &Array<'py>,
    by: &Object,
    out: Option<&Object<'py>>,
    cells: Option<&Object>,
) -> PyResult<Object<'py>> {
    let boards = Boards::new(boards, Cells::read(cells)?)?;
    map_or_replace(&Transformed(symmetry(by)?), &boards, out)
}

struct Images;

impl Operation for Images {
    const RESULTS: usize = 8;

    fn apply<B: BatchBoard>(
        &self,
        _: usize,
        boards: &[B],
        out: Slots<B>,
        _: Slots<B>,
    ) -> Result<usize, BatchError> {
        Backend::active().images(boards, in_groups::<B, 8>(out)).map(|()| out.len())
    }
}

struct Transformed(Symmetry);

impl Operation for Transformed {
    const RESULTS: usize = 1;

    fn apply<B: BatchBoard>(
        &self,
        _: usize,
        boards: &[B],
        out: Slots<B>,
        _: Slots<B>,
    ) -> Result<usize, BatchError> {
        Backend::active().transformed(boards, self.0, out).map(|()| boards.len())
    }
}

impl InPlace for Transformed {
    fn apply_in_place<B: BatchBoard>(&self, boards: &mut [B]) -> Result<(), BatchError> {
        batch::transformed_in_place(boards, self.0)
    }
}

struct Canonical(Option<Symmetry>);

impl Operation for Canonical {
    const RESULTS: usize = 1;

    fn apply<B: BatchBoard>(
        &self,
        _: usize,
        boards: &[B],
        out: Slots<B>,
        _: Slots<B>,
    ) -> Result<usize, BatchError> {
        match self.0 {
            Some(symmetry) => Backend::active().canonical_under(boards, symmetry, out)?,
            None => Backend::active().canonical(boards, out)?,
        }
        Ok(boards.len())
    }
}

impl InPlace for Canonical {
    fn apply_in_place<B: BatchBoard>(&self, boards: &mut [B]) -> Result<(), BatchError> {
        match self.0 {
            Some(symmetry) => batch::canonical_under_in_place(boards, symmetry),
            None => batch::canonical_in_place(boards),
        }
    }
}
