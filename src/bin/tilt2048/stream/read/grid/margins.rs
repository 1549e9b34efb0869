//! Lines up a board's rows. Blank fields at the ends of a line may be empty cells or margins.

use super::row::{Doubt, Row};
use crate::stream::fault::{Fault, Kind};

#[derive(Clone, Default)]
pub struct Margins {
    /// The last board's first row.
    last_row: Option<Row>,
    /// The field where that board's cells started, if it showed that.
    last_start: Option<usize>,
}

impl Margins {
    /// The exponents of `rows`, one after the other. The array has room to copy whole rows into it.
    /// `spells_empties` says whether the input writes its empty cells out.
    pub fn cells_of(&mut self, rows: &[Row], spells_empties: bool) -> Result<[u8; 32], Fault> {
        let first = rows[0];
        let blanks_only_align = self.blanks_only_align(rows, spells_empties);
        if !blanks_only_align {
            if let Some(other) = self.peers(rows).find(|row| row.shape != first.shape) {
                return Err(different_shapes(&first, other));
            }
        }
        self.check_for_index(rows)?;
        let start = self.first_cell(rows, blanks_only_align)?;

        let mut cells = [0; 32];
        for (at, row) in rows.iter().enumerate() {
            let blanks = match start {
                Some(start) if !row.is_spelled_out && !row.is_empty() => row.first_filled - start,
                _ => 0,
            };
            cells[at * row.width + blanks..][..16].copy_from_slice(&row.exponents);
        }
        (self.last_row, self.last_start) = (Some(first), start);
        Ok(cells)
    }

    /// The rows that should have one shape. A board on one line has only the one before it.
    fn peers<'a>(&'a self, rows: &'a [Row]) -> impl Iterator<Item = &'a Row> {
        let is_peer = |last: &&Row| {
            last.width == 16
                && rows[0].width == 16
                && last.shape.separator == rows[0].shape.separator
        };
        self.last_row.iter().filter(is_peer).chain(rows)
    }

    /// Whether every cell is written out, so that blank fields do not matter.
    fn blanks_only_align(&self, rows: &[Row], spells_empties: bool) -> bool {
        // A row with a blank cell and one too many is spelled out too, but it is the only long one.
        let is_one_longer_than =
            |len| self.peers(rows).filter(|row| row.shape.len > len).count() == 1;
        let width = rows[0].width;
        let has_one_long_row = || is_one_longer_than(width) || is_one_longer_than(width + 1);
        self.peers(rows).all(|row| row.is_spelled_out) && (spells_empties || !has_one_long_row())
    }

    fn continues_a_table(&self, first: &Row) -> bool {
        self.last_row.as_ref().is_some_and(|last| last.shape == first.shape)
    }

    /// With no header, a first column that counts up may be an index, which would shift the cells.
    fn check_for_index(&self, rows: &[Row]) -> Result<(), Fault> {
        let first = &rows[0];
        let counts_from =
            |start| rows.iter().zip(start..).all(|(row, n)| row.possible_index == Some(n));
        let counts = rows.len() > 1 && (counts_from(0) || counts_from(1));
        // Where empty cells are blank, a written 0 is no cell.
        let starts_with_zero =
            first.possible_index == Some(0) && first.spellings.covers(Doubt::Blanks);
        if !(counts || starts_with_zero && !self.continues_a_table(first)) {
            return Ok(());
        }
        let width = first.width;
        let cause = format!(
            "the first may be an index, so add --columns 2-{}, or 1-{width} if it is a cell",
            width + 1
        );
        Err(too_many_columns(first, &cause))
    }

    /// The field where the cells start, which is the same in each row. If these rows do not show
    /// it, the last board may have. `None` for an empty board, where it does not matter.
    fn first_cell(&self, rows: &[Row], blanks_only_align: bool) -> Result<Option<usize>, Fault> {
        const MARGINS: &str = "the blank ones could be cells or margins, so write 0 for empty \
            cells, or add --columns";
        let earliest = rows.iter().map(|row| row.earliest_start).max().unwrap_or(0);
        let latest = rows.iter().map(|row| row.latest_start).min().unwrap_or(0);
        if earliest == latest || blanks_only_align {
            return Ok(Some(earliest));
        }
        let is_possible = |start: &usize| (earliest..=latest).contains(start);
        match self.last_start.filter(is_possible) {
            Some(start) if self.continues_a_table(&rows[0]) => Ok(Some(start)),
            _ if rows.iter().all(Row::is_empty) => Ok(None),
            _ => Err(too_many_columns(&rows[0], MARGINS)),
        }
    }
}

fn too_many_columns(row: &Row, cause: &str) -> Fault {
    Fault::of_kind(row.line, Kind::Layout, format!("over {} columns: {cause}", row.width))
}

fn different_shapes(first: &Row, other: &Row) -> Fault {
    let describe = |Row { line, shape, .. }: &Row| {
        let borders = if shape.has_borders { " inside borders" } else { "" };
        format!("line {line} has {} fields split by {:?}{borders}", shape.len, shape.separator)
    };
    let message = format!(
        "{}, but {}, so some could be cells or margins: expected one shape for all rows",
        describe(first),
        describe(other)
    );
    Fault::of_kind(first.line.max(other.line), Kind::Layout, message)
}
