//! The empty cell, or the direction, that each pick names. The Python half has checked the picks,
//! and any sets of bits.

use crate::arrays::{self, Array, Memory};
use crate::batch::{
    Boards, CHUNK, Cells, Chunk, Results, Slots, Stop, answer_each, broadcast, check_and_detach,
};
use crate::scalars::Object;
use pyo3::prelude::*;
use tilt2048::batch::BatchError;
use tilt2048::{Backend, Direction, DirectionSet};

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
    answer_each::<u8>(&boards, out, move |first, chunk, cells| {
        let picks = &picks[first..][..cells.len()];
        match chunk {
            Chunk::Packed(boards) => on.pick_empty(boards, picks, cells),
            Chunk::Wide(boards) => on.pick_empty(boards, picks, cells),
        }
    })
}

#[pyfunction]
pub fn pick_direction<'py>(
    mask: &Array<'py>,
    picks: &Array,
    out: Option<&Object<'py>>,
) -> PyResult<Object<'py>> {
    let moves = Boards::of_legal_moves(mask)?;
    let picks = read(picks, &moves)?;
    let out = Results::new(&moves, &[], &numpy::dtype::<u8>(moves.py()), out, false)?;
    let (from, to, are_masks) = (moves.memory, out.memory, moves.shape == [4]);
    let result = check_and_detach(&moves, false, move || {
        // SAFETY: the memory rule; `out` is the only writer, and is apart from the moves.
        unsafe {
            match are_masks {
                true => write_picked(from.items(), set_of_mask, &picks, to.slots()),
                false => write_picked(from.items(), set_of_bits, &picks, to.slots()),
            }
        }
        .map_err(Stop::at(0))
    });
    out.deliver(&moves, result)
}

fn set_of_bits(bits: u8) -> DirectionSet {
    DirectionSet::from_bits(bits % 16).unwrap_or_default()
}

fn set_of_mask(mask: [u8; 4]) -> DirectionSet {
    let flags = u32::from_le_bytes(mask.map(|byte| (byte != 0).into()));
    // The multiplication puts the bottom of byte i at bit 28 + i.
    set_of_bits((flags.wrapping_mul(0x1020_4080) >> 28) as u8)
}

fn write_picked<T: Copy>(
    moves: &[T],
    as_set: impl Fn(T) -> DirectionSet,
    picks: &[u16],
    out: Slots<u8>,
) -> Result<(), BatchError> {
    let (mut sets, mut dirs) = ([DirectionSet::EMPTY; CHUNK], [Direction::Up; CHUNK]);
    let inputs = moves.chunks(CHUNK).zip(picks.chunks(CHUNK));
    for ((moves, picks), out) in inputs.zip(out.chunks_mut(CHUNK)) {
        for (&moves, set) in moves.iter().zip(&mut sets) {
            *set = as_set(moves);
        }
        tilt2048::batch::pick_direction(&sets[..moves.len()], picks, &mut dirs[..moves.len()])?;
        for (slot, dir) in out.iter_mut().zip(dirs) {
            slot.write(dir as u8);
        }
    }
    Ok(())
}
