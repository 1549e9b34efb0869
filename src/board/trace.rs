//! Where each tile goes in a tilt.

use super::{Board, WideBoard};
use crate::{Cell, Direction};

/// Where each tile goes in one tilt, and whether it merges there: what an animation needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Trace {
    /// A cell's index, or more than 15 for an empty cell.
    destinations: [u8; 16],
    /// A bit for each cell.
    merging: u16,
}

/// For each direction, the cells along each line. Looking them up gains 30% on working them out.
const LINES: [[[u8; 4]; 4]; 4] = {
    let mut lines = [[[0; 4]; 4]; 4];
    let mut at = 0;
    while at < 64 {
        let (dir, line, place) = (at / 16, at / 4 % 4, at % 4);
        lines[dir][line][place] = Direction::ALL[dir].cell_index(line, place) as u8;
        at += 1;
    }
    lines
};

impl Trace {
    /// Tiles with the exponent `top` do not merge.
    fn new(exponents: [u8; 16], dir: Direction, top: u8) -> Trace {
        let mut trace = Trace { destinations: [u8::MAX; 16], merging: 0 };
        let mask = |condition: bool| u16::from(condition).wrapping_neg();
        for cells in LINES[dir as usize] {
            // Masks stand in for branches, which would mostly be mispredicted.
            let (mut filled, mut mergeable, mut mergeable_bit) = (0u8, 0, 0);
            for from in cells.map(|cell| usize::from(cell % 16)) {
                let (exponent, bit) = (exponents[from], 1 << from);
                let is_tile = exponent != 0;
                let merges = is_tile & (exponent == mergeable) & (exponent < top);
                let takes_place = is_tile & !merges;
                filled += u8::from(takes_place);
                let to = cells[usize::from(filled.wrapping_sub(1) % 4)];
                trace.destinations[from] = to | mask(!is_tile) as u8;
                trace.merging |= (mergeable_bit | bit) & mask(merges);
                mergeable = mergeable & mask(!is_tile) as u8 | exponent & mask(takes_place) as u8;
                mergeable_bit = mergeable_bit & mask(!is_tile) | bit & mask(is_tile);
            }
        }
        trace
    }

    /// Where the tile in `from` ends up, which may be `from` itself. `None` for an empty cell.
    #[inline]
    #[must_use]
    pub fn destination(&self, from: Cell) -> Option<Cell> {
        Cell::from_index(self.destinations[from.index()].into())
    }

    /// Whether the tile in `from` merges. It is true for both tiles of a pair.
    #[inline]
    #[must_use]
    pub fn merges(&self, from: Cell) -> bool {
        self.merging >> from.index() & 1 != 0
    }
}

impl Board {
    /// Where each tile goes. It follows the rule, also where the result would overflow.
    ///
    /// ```
    /// # use tilt2048::{Board, Cell, Direction};
    /// let board: Board = "2 0 2 4 / 0 0 0 0 / 0 0 0 0 / 0 0 0 0".parse()?;
    /// let trace = board.trace(Direction::Left); // to 4 4 0 0
    /// let top_row = [0, 1, 2, 3].map(|col| Cell::new(0, col).unwrap());
    /// let columns = top_row.map(|from| trace.destination(from).map(Cell::col));
    /// assert_eq!(columns, [Some(0), None, Some(0), Some(1)]);
    /// assert_eq!(top_row.map(|from| trace.merges(from)), [true, false, true, false]);
    /// # Ok::<(), tilt2048::ParseBoardError>(())
    /// ```
    #[must_use]
    pub fn trace(self, dir: Direction) -> Trace {
        WideBoard::from(self).trace(dir)
    }

    /// Where each tile goes in [`tilt_capped`](Self::tilt_capped).
    #[must_use]
    pub fn trace_capped(self, dir: Direction) -> Trace {
        Trace::new(self.to_exponents(), dir, Self::MAX_EXPONENT)
    }
}

impl WideBoard {
    /// Where each tile goes. It follows the rule, also where the result would overflow.
    #[must_use]
    pub fn trace(self, dir: Direction) -> Trace {
        Trace::new(self.0, dir, u8::MAX)
    }

    /// Where each tile goes in [`tilt_capped`](Self::tilt_capped).
    #[must_use]
    pub fn trace_capped(self, dir: Direction) -> Trace {
        Trace::new(self.0, dir, Self::MAX_EXPONENT)
    }
}
