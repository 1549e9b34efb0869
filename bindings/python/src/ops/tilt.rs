//! One tilt of each board.

use crate::arrays::Array;
use crate::batch::{Boards, Cells, Directions, InPlace, Operation, Slots, map, map_or_replace};
use crate::scalars::{Object, backend, flag};
use pyo3::prelude::*;
use tilt2048::batch::{BatchBoard, BatchError};
use tilt2048::{Backend, Direction, view};

#[pyfunction]
pub fn tilt<'py>(
    boards: &Array<'py>,
    dirs: &Object,
    out: Option<&Object<'py>>,
    capped: &Object,
    merged: &Object,
    cells: Option<&Object>,
) -> PyResult<Object<'py>> {
    let (on, with_merged) = (backend(capped)?, flag(merged, "merged")?);
    let boards = Boards::new(boards, Cells::read(cells)?)?;
    let numbers = match Directions::new(dirs, &boards.leading)? {
        Directions::One(dir) if !with_merged => {
            return map_or_replace(&Tilt(on, dir), &boards, out);
        }
        Directions::One(dir) => vec![dir as u8; boards.len()],
        Directions::Each(numbers) => numbers,
    };
    let each = TiltEach(on, view::directions(&numbers).expect("they were checked"));
    if with_merged { map(&each, &boards, out, true) } else { map_or_replace(&each, &boards, out) }
}

struct Tilt(Backend, Direction);

impl Operation for Tilt {
    const RESULTS: usize = 1;

    fn apply<B: BatchBoard>(
        &self,
        _: usize,
        boards: &[B],
        out: Slots<B>,
        _: Slots<B>,
    ) -> Result<usize, BatchError> {
        self.0.tilt(boards, self.1, out).map(|()| boards.len())
    }
}

impl InPlace for Tilt {
    fn apply_in_place<B: BatchBoard>(&self, boards: &mut [B]) -> Result<(), BatchError> {
        self.0.tilt_in_place(boards, self.1)
    }
}

struct TiltEach<'a>(Backend, &'a [Direction]);

impl Operation for TiltEach<'_> {
    const RESULTS: usize = 1;

    fn apply<B: BatchBoard>(
        &self,
        first: usize,
        boards: &[B],
        out: Slots<B>,
        merged: Slots<B>,
    ) -> Result<usize, BatchError> {
        let dirs = &self.1[first..][..boards.len()];
        match merged {
            [] => self.0.tilt_each(boards, dirs, out)?,
            _ => self.0.tilt_each_with_merged(boards, dirs, out, merged)?,
        }
        Ok(boards.len())
    }
}

impl InPlace for TiltEach<'_> {
    fn apply_in_place<B: BatchBoard>(&self, boards: &mut [B]) -> Result<(), BatchError> {
        self.0.tilt_each_in_place(boards, self.1)
    }
}
