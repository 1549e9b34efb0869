//! Each board's legal moves, as a mask.

use crate::arrays::Array;
use crate::batch::{Boards, CHUNK, Cells, Results, Slots, Stop, for_each_chunk, run};
use crate::scalars::{Object, backend};
use pyo3::prelude::*;
use tilt2048::batch::{BatchBoard, BatchError};
use tilt2048::{Backend, Board, DirectionSet};

#[pyfunction]
pub fn legal_moves<'py>(
    boards: &Array<'py>,
    out: Option<&Object<'py>>,
    capped: &Object,
    cells: Option<&Object>,
) -> PyResult<Object<'py>> {
    let (on, boards) = (backend(capped)?, Boards::new(boards, Cells::read(cells)?)?);
    let out = Results::new(&boards, &[4], &numpy::dtype::<bool>(boards.py()), out, false)?;
    let (from, to, encoding, len) = (boards.memory, out.memory, boards.encoding, boards.len());
    let result = run(&boards, out.is_callers(), move || {
        // SAFETY: the output is writable and apart from the boards, and gets only 0s and 1s.
        let masks = unsafe { to.slots() };
        match encoding {
            // SAFETY: as above.
            None => write_masks::<Board>(on, unsafe { from.items() }, masks).map_err(Stop::at(0)),
            // SAFETY: as above.
            Some(encoding) => unsafe {
                for_each_chunk(from, encoding, len, |first, boards| {
                    write_masks(on, boards, &mut masks[first..])
                })
            },
        }
    });
    out.deliver(&boards, result)
}

fn write_masks<B: BatchBoard>(
    on: Backend,
    boards: &[B],
    masks: Slots<[u8; 4]>,
) -> Result<(), BatchError> {
    let mut sets = [DirectionSet::EMPTY; CHUNK];
    for (boards, masks) in boards.chunks(CHUNK).zip(masks.chunks_mut(CHUNK)) {
        let sets = &mut sets[..boards.len()];
        on.legal_moves(boards, sets)?;
        for (set, mask) in sets.iter().zip(masks) {
            // The multiplication puts bit i at the bottom of byte i.
            mask.write(((u32::from(set.bits()) * 0x0020_4081) & 0x0101_0101).to_le_bytes());
        }
    }
    Ok(())
}
