//! Where each tile goes.

use crate::arguments::direction;
use crate::single_calls::answer_both;
use tilt2048::{Board, Cell, Trace};

/// The destination of an empty cell.
pub const TILT2048_NO_CELL: u8 = 255;

/// Writes where the tile of each cell (4 * row + col) goes to `destinations[16]`, and sets that
/// cell's bit of `*merges` if it merges. It follows the rule, also where the tilt would overflow.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn tilt2048_trace(
    board: u64,
    dir: u8,
    destinations: *mut u8,
    merges: *mut u16,
) -> i32 {
    // SAFETY: the crate's contract.
    unsafe {
        answer_both(destinations, merges, || {
            Ok(by_cell(Board::from_bits(board).trace(direction(dir)?)))
        })
    }
}

/// `tilt2048_trace` under the capped rule.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn tilt2048_trace_capped(
    board: u64,
    dir: u8,
    destinations: *mut u8,
    merges: *mut u16,
) -> i32 {
    // SAFETY: the crate's contract.
    unsafe {
        answer_both(destinations, merges, || {
            Ok(by_cell(Board::from_bits(board).trace_capped(direction(dir)?)))
        })
    }
}

fn by_cell(trace: Trace) -> ([u8; 16], u16) {
    let (mut destinations, mut merges) = ([TILT2048_NO_CELL; 16], 0);
    for from in Cell::all() {
        if let Some(to) = trace.destination(from) {
            destinations[from.index()] = to.index() as u8;
        }
        merges |= u16::from(trace.merges(from)) << from.index();
    }
    (destinations, merges)
}
