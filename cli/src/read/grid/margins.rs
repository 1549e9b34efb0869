//! Lines up a board's rows. A blank field may be an empty cell, or belong to a blank column.

use super::fields::Shape;
use super::row::{Row, Spellings, windows};
use crate::fault::{Cure, Fault};

/// What the table's earlier boards have shown.
#[derive(Clone, Default)]
pub struct Margins {
    last: Option<Layout>,
    /// A bit for each field that any row of that shape has filled.
    used: u32,
}

#[derive(Clone, Copy)]
struct Layout {
    line: u64,
    shape: Shape,
    /// Whether it has a written cell in each place, and nothing else but blanks.
    is_spelled_out: bool,
}

impl Layout {
    fn of(row: &Row) -> Layout {
        let is_spelled_out = !row.has_blank_cells() && row.len == row.shape.len;
        Layout { line: row.line, shape: row.shape, is_spelled_out }
    }
}

impl Margins {
    /// The exponents of `rows`, one after the other. `writes_empties` says whether the input writes
    /// any empty cell out.
    pub fn cells_of(&mut self, rows: &[Row], writes_empties: bool) -> Result<[u8; 16], Fault> {
        let first = &rows[0];
        // A board on one line has only the board before it to be compared with.
        let is_peer = |last: &Layout| {
            first.width == 16
                && last.shape.len >= 16
                && last.shape.separator == first.shape.separator
        };
        let peers = self.last.filter(is_peer).into_iter().chain(rows.iter().map(Layout::of));
        if self.last.replace(Layout::of(first)).is_none_or(|last| last.shape != first.shape) {
            self.used = 0;
        }

        let mut cells = [0; 16];
        let other = peers.clone().find(|peer| peer.shape != first.shape);
        if other.is_none() && first.len == first.width {
            match rows {
                [only] => cells.copy_from_slice(&only.exponents[..16]),
                _ => (0..4)
                    .for_each(|at| cells[4 * at..][..4].copy_from_slice(&rows[at].exponents[..4])),
            }
            return Ok(cells);
        }

        self.used |= rows.iter().fold(0, |used, row| used | row.filled);
        // A row with a blank cell and one too many is spelled out too, but it is the only long one.
        let longest = peers.clone().map(|peer| peer.shape.len).max();
        let long_ones = peers.clone().filter(|peer| Some(peer.shape.len) == longest).count();
        let may_have_an_extra_cell = !writes_empties && long_ones == 1;
        let columns = if peers.clone().all(|peer| peer.is_spelled_out) && !may_have_an_extra_cell {
            None
        } else if let Some(other) = other {
            return Err(different_shapes(Layout::of(first), other));
        } else {
            Some(self.columns(rows)?)
        };
        let filled = rows.iter().flat_map(|row| {
            let columns = columns.unwrap_or(row.filled);
            (0..row.len).filter(move |at| columns >> at & 1 != 0).map(|at| row.exponents[at])
        });
        cells.iter_mut().zip(filled).for_each(|(cell, exponent)| *cell = exponent);
        Ok(cells)
    }

    /// The fields that hold the cells, where some cells are blank and so are the other fields.
    fn columns(&self, rows: &[Row]) -> Result<u32, Fault> {
        let Row { line, width, len, .. } = rows[0];
        let fault = |cause: &str| {
            let fault = Fault::new(line, format!("over {width} columns: {cause}"));
            Err(fault.with_cure(Cure::Columns(0..0)))
        };
        // Where empty cells are blank, a written 0 is no cell.
        let first = &rows[0];
        let mixes_spellings =
            first.has_blank_cells() && first.spellings.has(Spellings::UNMISTAKABLE);
        if mixes_spellings && first.filled & 1 != 0 && first.exponents[0] == 0 {
            return fault("the first may be an index or a cell");
        }
        let mut fitting = windows(self.used, len);
        match (fitting.next(), fitting.next()) {
            (Some(only), None) => Ok(only),
            _ if rows.iter().all(|row| row.filled == 0) => Ok(0),
            _ => fault("the blank ones could be cells or margins"),
        }
    }
}

fn different_shapes(first: Layout, other: Layout) -> Fault {
    let difference = match first.shape.len == other.shape.len {
        true => {
            format!("lines {} and {} have different separators or borders", first.line, other.line)
        }
        false => format!(
            "line {} has {} fields, but line {} has {}",
            first.line, first.shape.len, other.line, other.shape.len
        ),
    };
    Fault::new(first.line.max(other.line), difference)
        .with_help("give all rows one shape, since blank fields could be cells or margins")
}
