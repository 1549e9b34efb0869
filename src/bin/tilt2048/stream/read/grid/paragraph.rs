//! The gaps between rows, and what they say about a row that is missing or extra.
//!
//! A stray blank line may fall inside a board. But with three rows above a gap and five below it,
//! the first board has more likely lost a row, and would take one from the second.

use crate::stream::fault::{Fault, Kind};

pub const ROW_MISSING: &str = "so a row may be missing or extra: expected 4 rows in each board";

#[derive(Clone, Copy, PartialEq)]
pub enum Gap {
    Blank,
    Rule,
    Comment,
    /// A line of empty cells that has been judged to be spacing, and not a row.
    Padding,
}

/// How many lines of each kind of gap stand between two rows.
#[derive(Clone, Copy, Default)]
pub struct Gaps([usize; 4]);

impl Gaps {
    pub fn add(&mut self, gap: Gap) {
        self.0[gap as usize] += 1;
    }

    pub fn count(self, gap: Gap) -> usize {
        self.0[gap as usize]
    }

    pub fn total(self) -> usize {
        self.0.iter().sum()
    }
}

/// The rows since the last gap.
#[derive(Clone, Copy, Default)]
pub struct Paragraph {
    rows: usize,
    rows_of_previous: usize,
    /// If it began in the middle of a board, the line where that board began.
    split_board: Option<u64>,
}

fn is_about_a_board(rows: usize) -> bool {
    (3..=5).contains(&rows)
}

impl Paragraph {
    /// `open_board` is the first line of the board that the rows go on with, if any.
    pub fn add(&mut self, rows: usize, open_board: Option<u64>) {
        if self.rows == 0 {
            self.split_board = open_board;
        }
        self.rows += rows;
    }

    /// Whether this paragraph began inside a board, and may yet turn out to be a board of its own.
    pub fn may_be_a_board(self) -> bool {
        self.split_board.is_some() && self.rows <= 5
    }

    /// The same, where the paragraph before this one was about as long as a board too.
    pub fn may_be_second_of_two_boards(self) -> bool {
        self.may_be_a_board() && is_about_a_board(self.rows_of_previous)
    }

    /// With `four_are_a_board`, exactly four rows are suspect whatever came before them.
    pub fn end(&mut self, four_are_a_board: bool) -> Result<(), Fault> {
        let Paragraph { rows, rows_of_previous: previous, split_board } = *self;
        let are_two_boards = is_about_a_board(previous) && is_about_a_board(rows);
        let is_suspect = are_two_boards || four_are_a_board && rows == 4;
        if let Some(line) = split_board.filter(|_| is_suspect) {
            let message = format!(
                "a blank line, rule or comment splits this board, with {previous} and then {rows} \
                 rows around it, {ROW_MISSING}"
            );
            return Err(Fault::of_kind(line, Kind::RowCount, message));
        }
        let rows_of_previous = if rows > 0 { rows } else { previous };
        *self = Paragraph { rows: 0, rows_of_previous, split_board: None };
        Ok(())
    }
}

/// Whether the three gaps inside a board are as a program would print them. Rules stand between all
/// rows, below only the first as below a header, or nowhere. Padding is as much each time.
pub fn are_regular(gaps: [Gaps; 3]) -> bool {
    let padding = gaps.map(|gaps| gaps.count(Gap::Padding));
    let blanks = gaps.map(|gaps| gaps.count(Gap::Blank) + gaps.count(Gap::Padding));
    let is_spaced_throughout = !blanks.contains(&0);
    match gaps.map(|gaps| gaps.count(Gap::Rule)) {
        [1, 1, 1] => true,
        [1, 0, 0] => blanks[0] == 0 || is_spaced_throughout,
        [0, 0, 0] => padding == [0; 3] || !is_spaced_throughout || blanks == [blanks[0]; 3],
        _ => false,
    }
}
