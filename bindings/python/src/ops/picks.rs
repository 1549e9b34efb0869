//! The empty cell, or the direction, that each pick names. The Python half has checked the picks.

use crate::arrays::{self, Array, Memory};
use crate::batch::{Boards, CHUNK, Cells, Results, Stop, broadcast, for_each_chunk, run};
use crate::scalars::Object;
use pyo3::prelude::*;
use tilt2048::{Backend, Board, Direction, DirectionSet};

/// A pick for each board, in a copy, since `out` may overlap them.
fn read(picks: &Array, boards: &Boards) -> PyResult<Vec<u16>> {
    let picks = arrays::plain(&broadcast(picks, &boards.leading, "pick")?)?;
    // SAFETY: the array is alive, and is only read.
    Ok(unsafe { Memory::of(&picks).items::<u16>() }.to_vec())
}

#[pyfunction]
pub fn pick_empty<'py>(
    boards: &Array<'py>,
    picks: &Array,
    out: Option<&Object<'py>>,
    cells: Option<&Object>,
) -> PyResult<Object<'py>> {
    let boards = Boards::new(boards, Cells::read(cells)?)?;
    let (picks, on) = (read(picks, &boards)?, Backend::active());
    let out = Results::new(&boards, &[], &numpy::dtype::<u8>(boards.py()), out, false)?;
    let (from, to, encoding) = (boards.memory, out.memory, boards.encoding);
    // SAFETY: the output is writable and apart from the boards.
    let result = run(&boards, out.is_callers(), move || unsafe {
        let cells = to.slots::<u8>();
        let Some(encoding) = encoding else {
            return on.pick_empty(from.items::<Board>(), &picks, cells).map_err(Stop::at(0));
        };
        for_each_chunk(from, encoding, picks.len(), |first, boards| {
            let part = first..first + boards.len();
            on.pick_empty(boards, &picks[part.clone()], &mut cells[part])
        })
    });
    out.deliver(&boards, result)
}

#[pyfunction]
pub fn pick_direction<'py>(
    mask: &Array<'py>,
    picks: &Array,
    out: Option<&Object<'py>>,
) -> PyResult<Object<'py>> {
    let masks = Boards::of_masks(mask)?;
    let picks = read(picks, &masks)?;
    let out = Results::new(&masks, &[], &numpy::dtype::<u8>(masks.py()), out, false)?;
    let (from, to) = (masks.memory, out.memory);
    let result = run(&masks, false, move || {
        // SAFETY: the output is writable and apart from the masks.
        let (masks, numbers) = unsafe { (from.items::<[u8; 4]>(), to.slots::<u8>()) };
        let (mut sets, mut dirs) = ([DirectionSet::EMPTY; CHUNK], [Direction::Up; CHUNK]);
        for ((masks, picks), numbers) in
            masks.chunks(CHUNK).zip(picks.chunks(CHUNK)).zip(numbers.chunks_mut(CHUNK))
        {
            for (mask, set) in masks.iter().zip(&mut sets) {
                // The multiplication puts the bottom of byte i at bit 28 + i.
                let flags = u32::from_le_bytes(mask.map(|byte| (byte != 0).into()));
                *set = DirectionSet::from_bits((flags.wrapping_mul(0x1020_4080) >> 28) as u8)
                    .unwrap_or_default();
            }
            let len = masks.len();
            tilt2048::batch::pick_direction(&sets[..len], picks, &mut dirs[..len])
                .map_err(Stop::at(0))?;
            numbers.iter_mut().zip(dirs).for_each(|(number, dir)| _ = number.write(dir as u8));
        }
        Ok(())
    });
    out.deliver(&masks, result)
}
