//! Each board's legal moves, as a mask or as a set of bits.

use crate::arrays::Array;
use crate::batch::{Boards, CHUNK, Cells, Chunk, Results, Slots, answer_each};
use crate::scalars::{Object, backend, flag};
use pyo3::prelude::*;
use tilt2048::batch::{BatchBoard, BatchError};
use tilt2048::{Backend, DirectionSet};

#[pyfunction]
pub fn legal_moves<'py>(
    boards: &Array<'py>,
    out: Option<&Object<'py>>,
    capped: &Object,
    cells: Option<&Object>,
    bits: &Object,
) -> PyResult<Object<'py>> {
    let (on, boards) = (backend(capped)?, Boards::new(boards, Cells::read(cells)?)?);
    if flag(bits, "bits")? {
        let out = Results::new(&boards, &[], &numpy::dtype::<u8>(boards.py()), out, false)?;
        return answer_each(&boards, out, move |_, chunk, sets| match chunk {
            Chunk::Packed(boards) => write_sets(on, boards, sets, DirectionSet::bits),
            Chunk::Wide(boards) => write_sets(on, boards, sets, DirectionSet::bits),
        });
    }
    let out = Results::new(&boards, &[4], &numpy::dtype::<bool>(boards.py()), out, false)?;
    answer_each(&boards, out, move |_, chunk, masks| match chunk {
        Chunk::Packed(boards) => write_sets(on, boards, masks, mask_of),
        Chunk::Wide(boards) => write_sets(on, boards, masks, mask_of),
    })
}

/// A byte for each direction, which is 1 for a member and 0 otherwise.
fn mask_of(set: DirectionSet) -> [u8; 4] {
    // The multiplication puts bit i at the bottom of byte i.
    ((u32::from(set.bits()) * 0x0020_4081) & 0x0101_0101).to_le_bytes()
}

fn write_sets<B: BatchBoard, T>(
    on: Backend,
    boards: &[B],
    out: Slots<T>,
    form: impl Fn(DirectionSet) -> T,
) -> Result<(), BatchError> {
    let mut sets = [DirectionSet::EMPTY; CHUNK];
    for (boards, out) in boards.chunks(CHUNK).zip(out.chunks_mut(CHUNK)) {
        let sets = &mut sets[..boards.len()];
        on.legal_moves(boards, sets)?;
        for (&set, slot) in sets.iter().zip(out) {
            slot.write(form(set));
        }
    }
    Ok(())
}
