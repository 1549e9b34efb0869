//! The regular ways in which files put spacing lines, such as `,,,`, around their rows.

use super::row::{Doubt, Row};

/// How many spacing lines stand in each place. Lines are counted from the start of their frame.
#[derive(Clone, Copy)]
pub struct Spacing {
    above_first_row: usize,
    between_rows: usize,
    between_boards: usize,
}

const fn spacing(above_first_row: usize, between_rows: usize, between_boards: usize) -> Spacing {
    Spacing { above_first_row, between_rows, between_boards }
}

/// A box with blank lines in it, besides those of [`tall_cells`].
const IN_BOXES: [Spacing; 4] =
    [spacing(0, 1, 0), spacing(1, 0, 0), spacing(1, 0, 1), spacing(0, 0, 1)];
/// A spreadsheet with empty rows between its boards.
const IN_SHEETS: [Spacing; 4] =
    [spacing(0, 0, 1), spacing(0, 0, 2), spacing(1, 0, 1), spacing(1, 0, 2)];
/// Rules of lone dashes or underscores.
const AS_RULES: [Spacing; 5] =
    [spacing(0, 0, 1), spacing(1, 0, 1), spacing(1, 0, 2), spacing(0, 1, 0), spacing(1, 1, 1)];

/// Boxes whose cells are up to five lines tall, with the tile on any of them.
fn tall_cells() -> impl Iterator<Item = Spacing> {
    (1..=4).flat_map(|padding| (0..=padding).map(move |above| spacing(above, padding, padding)))
}

impl Spacing {
    /// Every line is a row.
    pub const NONE: Spacing = spacing(0, 0, 0);

    /// Those that files use with lines like this doubtful one.
    pub fn likely(row: &Row) -> Vec<Spacing> {
        match row.doubt {
            _ if row.width == 16 => vec![],
            Some(Doubt::Blanks) if row.shape.has_borders => tall_cells().chain(IN_BOXES).collect(),
            Some(Doubt::Blanks) => IN_SHEETS.into(),
            Some(Doubt::Dashes | Doubt::Underscores) => AS_RULES.into(),
            Some(Doubt::Counting) | None => vec![],
        }
    }

    /// The lines from a board's first row to its last.
    fn board_height(self) -> usize {
        4 + 3 * self.between_rows
    }

    /// How far the line is below its board's first row. `None` above the first board.
    fn offset(self, line: usize) -> Option<usize> {
        let period = self.board_height() + self.between_boards;
        Some(line.checked_sub(self.above_first_row)? % period)
    }

    pub fn has_row_at(self, line: usize) -> bool {
        self.offset(line).is_some_and(|offset| {
            offset < self.board_height() && offset.is_multiple_of(self.between_rows + 1)
        })
    }

    /// A rule runs between tall cells, or else between boards.
    pub fn allows_rule_above(self, line: usize) -> bool {
        let has_tall_cells = self.between_rows > 0 && self.between_rows == self.between_boards;
        if has_tall_cells {
            return line.is_multiple_of(self.between_rows + 1);
        }
        self.offset(line).is_none_or(|offset| offset == 0 || offset >= self.board_height())
    }

    /// Whether it takes all of the first `lines` for rows. Every spacing shows within five.
    pub fn takes_all_for_rows(self, lines: usize) -> bool {
        (0..lines.min(5)).all(|line| self.has_row_at(line))
    }
}
