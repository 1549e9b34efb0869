//! The rule applied to a whole board, a line at a time: the path for tiles beyond the tables.

use crate::{Cell, Direction, Overflow, rule};

/// [`rule::LineTilt`] for a whole board.
#[derive(Default)]
pub struct BoardTilt {
    pub tilted: [u8; 16],
    pub merged: [u8; 16],
    pub overflow: Option<Overflow>,
}

pub fn tilt(exponents: [u8; 16], dir: Direction, top: u8) -> BoardTilt {
    let mut board = BoardTilt::default();
    for line in 0..4 {
        let cells = [0, 1, 2, 3].map(|place| dir.cell_index(line, place));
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
