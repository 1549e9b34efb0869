//! The rule applied to a whole board, a line at a time: the path for tiles beyond the tables.

use crate::{cell::Cell, direction::Direction, error::Overflow, rule};

/// The index of the cell at `place` along `line`, where tiles slide toward place 0.
#[inline(always)]
pub const fn cell_index(dir: Direction, line: usize, place: usize) -> usize {
    let place = if dir.is_reversed() { 3 - place } else { place };
    if dir.is_vertical() { 4 * place + line } else { 4 * line + place }
}

/// [`rule::Outcome`] for a whole board.
#[derive(Default)]
pub struct Outcome {
    pub tilted: [u8; 16],
    pub merged: [u8; 16],
    pub overflow: Option<Overflow>,
}

pub fn tilt(exponents: [u8; 16], dir: Direction, top: u8) -> Outcome {
    let mut board = Outcome::default();
    for line in 0..4 {
        let cells = [0, 1, 2, 3].map(|place| cell_index(dir, line, place));
        let outcome = rule::tilt_line(cells.map(|cell| exponents[cell]), top);
        for (place, cell) in cells.into_iter().enumerate() {
            board.tilted[cell] = outcome.tilted[place];
            board.merged[cell] = outcome.merged[place];
        }
        if let Some(place) = outcome.overflow {
            let cell = Cell::wrapping(cells[place]);
            board.overflow.get_or_insert(Overflow { dir, cell, exponent: top });
        }
    }
    board
}
