//! The empty cell, or the direction, that each pick names. The Python half has made the picks
//! `uint16`.

use crate::arrays::{self, Array, Memory, tuple_text};
use crate::batch::{
    Boards, CHUNK, Cells, Chunk, Results, Slots, answer_each, broadcast, detach_if_long, name,
};
use crate::scalars::{Object, type_error, value_error};
use numpy::prelude::*;
use pyo3::prelude::*;
use tilt2048::batch::BatchError;
use tilt2048::{Backend, Direction, DirectionSet};

/// A pick for each board, in a copy, since `out` may overlap them.
fn read(picks: &Array, leading: &[usize]) -> PyResult<Vec<u16>> {
    let picks = arrays::plain(&broadcast(picks, leading, "pick")?)?;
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
    let (picks, on) = (read(picks, &boards.leading)?, Backend::active());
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
    let (py, leading) = (mask.py(), leading_shape(mask, picks)?);
    let (moves, are_masks) = (arrays::plain(mask)?, leading.len() < mask.ndim());
    let (from, picks) = (Memory::of(&moves), read(picks, leading)?);
    if !are_masks {
        // SAFETY: the memory rule; `moves` is held here, and is only read.
        check_sets(unsafe { from.items() }, leading)?;
    }
    let out = Results::apart_from(from, leading, &numpy::dtype::<u8>(py), out, false)?;
    let to = out.memory;
    let result = detach_if_long(py, picks.len(), move || {
        // SAFETY: the memory rule; `out` is the only writer, and is apart from the moves.
        unsafe {
            match are_masks {
                true => write_picked(from.items(), set_of_mask, &picks, to.slots()),
                false => write_picked(from.items(), set_of_bits, &picks, to.slots()),
            }
        }
    });
    result.map_err(value_error)?;
    out.deliver_all()
}

/// The axes that count the boards, in either result of `legal_moves`: masks, or sets of bits.
fn leading_shape<'a>(moves: &'a Array, picks: &Array) -> PyResult<&'a [usize]> {
    const EXPECTED: &str = "expected a mask as legal_moves returns it";
    let (dtype, shape) = (moves.dtype(), moves.shape());
    let mismatch = || {
        let (ours, theirs) = (tuple_text(shape), tuple_text(picks.shape()));
        format!(
            "uint8 sets of bits, of shape {ours}, need picks of that same shape; found {theirs}"
        )
    };
    match (dtype.kind(), dtype.itemsize(), shape) {
        (b'b', _, [leading @ .., 4]) => Ok(leading),
        (b'b', ..) => {
            Err(value_error(format!("{EXPECTED}, of shape (..., 4); found {}", tuple_text(shape))))
        }
        // Picks that broadcast would let a mask of 0s and 1s pass for four sets.
        (b'u', 1, _) if shape == picks.shape() => Ok(shape),
        (b'u', 1, [.., 4]) => Err(type_error(format!(
            "{}. A mask must have dtype bool: pass mask.astype(bool)",
            mismatch()
        ))),
        (b'u', 1, _) => Err(value_error(mismatch())),
        _ => Err(type_error(format!(
            "{EXPECTED}, of dtype bool; found {dtype}. With bits=True it returns uint8"
        ))),
    }
}

fn check_sets(sets: &[u8], leading: &[usize]) -> PyResult<()> {
    let is_bad = |&bits: &u8| DirectionSet::from_bits(bits).is_none();
    // A pass with no early exit runs in vectors.
    let has_a_bad_one = is_bad(&sets.iter().fold(0, |union, bits| union | bits));
    let Some(at) = has_a_bad_one.then(|| sets.iter().position(is_bad)).flatten() else {
        return Ok(());
    };
    let (board, bits) = (name(leading, at), sets[at]);
    Err(value_error(format!("{board}: found {bits}, expected a set of directions from 0 to 15")))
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
