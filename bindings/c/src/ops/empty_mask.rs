//! A board's empty cells.

use tilt2048::Board;

/// Has bit `4 * row + col` set for each empty cell.
#[unsafe(no_mangle)]
pub extern "C" fn tilt2048_empty_mask(board: u64) -> u16 {
    Board::from_bits(board).empty_mask()
}
