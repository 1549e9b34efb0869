//! The regular ways in which files put lines such as `,,,` around their rows.

use super::fields::Separator;
use super::row::{Doubt, Row};

/// Which of a frame's lines are rows.
#[derive(Clone, Copy, PartialEq)]
pub enum Spacing {
    /// The first lines, and then a cycle. `R` stands for a row, and `-` for a line that is none.
    Pattern(&'static str, &'static str),
    /// A doubtful line is a row only if the input's sure rows write an empty cell as it does.
    BySpelling,
}

use Spacing::Pattern;

pub const ALL_ROWS: Spacing = Pattern("", "R");
const BELOW_A_HEADER: Spacing = Pattern("-", "R");
const ABOVE_EACH_BOARD: Spacing = Pattern("", "-RRRR");
pub const BELOW_EACH_BOARD: Spacing = Pattern("", "RRRR-");
const AROUND_EACH_BOARD: Spacing = Pattern("", "-RRRR-");
const BETWEEN_ROWS: Spacing = Pattern("", "R-R-R-R");

const AS_HEADERS: &[Spacing] = &[BELOW_A_HEADER, ABOVE_EACH_BOARD];
const IN_SHEETS: &[Spacing] =
    &[ABOVE_EACH_BOARD, BELOW_EACH_BOARD, AROUND_EACH_BOARD, Pattern("", "RRRR--")];
const AS_RULES: &[Spacing] =
    &[ABOVE_EACH_BOARD, BELOW_EACH_BOARD, AROUND_EACH_BOARD, BETWEEN_ROWS, Pattern("", "-R")];
const IN_BOXES: &[Spacing] = &[
    BELOW_A_HEADER,
    ABOVE_EACH_BOARD,
    BELOW_EACH_BOARD,
    BETWEEN_ROWS,
    // Cells that are several lines tall.
    Pattern("", "R-"),
    Pattern("", "-R"),
    Pattern("", "R--"),
    Pattern("", "-R-"),
    Pattern("", "--R"),
    Pattern("", "-R--"),
    Pattern("", "--R-"),
    Pattern("", "--R--"),
];

impl Spacing {
    /// Those that files use with lines like this doubtful one, the plainest first.
    pub fn likely(row: &Row) -> Vec<Spacing> {
        let patterns = match (row.shape.separator, row.has_blank_cells()) {
            _ if row.width == 16 => &[],
            _ if row.doubt == Some(Doubt::Header) => AS_HEADERS,
            (Separator::Boxes, true) => IN_BOXES,
            (_, true) => IN_SHEETS,
            (Separator::Spaces, false) => AS_RULES,
            // Markdown's `|-|-|-|-|`.
            (_, false) => &[BELOW_A_HEADER],
        };
        [&[ALL_ROWS], patterns, &[Spacing::BySpelling]].concat()
    }

    /// Whether it spaces whole boards. Files that do so draw no rules inside them.
    pub fn is_around_boards(self) -> bool {
        matches!(self, Pattern(_, cycle) if cycle.contains("RRRR"))
    }

    /// Whether the line with this number in its frame is a row, if a pattern says so.
    pub fn has_row_at(self, at: usize) -> Option<bool> {
        let Pattern(start, cycle) = self else { return None };
        let mark = match at.checked_sub(start.len()) {
            Some(at) => cycle.as_bytes()[at % cycle.len()],
            None => start.as_bytes()[at],
        };
        Some(mark == b'R')
    }
}
