//! Stacks rows into boards, and refuses one whose rows seem to come from two frames.

use super::row::{Row, Spelling};
use crate::stream::fault::{Fault, counted};
use crate::stream::read::Entry;

#[derive(Clone, Copy, PartialEq)]
pub enum Gap {
    Blank,
    Rule,
    Comment,
}

/// The lines between two rows.
#[derive(Clone, Copy, Default, PartialEq)]
struct Gaps {
    lines: usize,
    blanks: usize,
    rules: usize,
}

#[derive(Clone, Default)]
pub struct Stack {
    /// The rows of the unfinished board, each with the gaps above it.
    rows: Vec<(Gaps, Row)>,
    gaps: Gaps,
    /// The rows since the last gap, and those between the two gaps before.
    paragraph: usize,
    previous_paragraph: usize,
    /// If the paragraph began in the middle of a board, the line where that board began.
    split_board: Option<u64>,
    /// That board and those after it, until the paragraph proves to be no board of its own.
    held: Vec<Entry>,
    /// Whether it failed on where a board's cells are, and not on which rows make the board.
    pub failed_on_margins: bool,
}

impl Stack {
    pub fn rows(&self) -> usize {
        self.rows.len()
    }

    pub fn push(&mut self, row: Row, out: &mut Vec<Entry>) -> Result<(), Fault> {
        if row.width == 16 && self.rows() > 0 {
            return Err(self.short_fault());
        }
        if self.paragraph == 0 {
            self.split_board = self.rows.first().map(|(_, first)| first.line);
        }
        self.paragraph += row.width / 4;
        self.rows.push((std::mem::take(&mut self.gaps), row));
        let mut may_wait = self.split_board.is_some() && self.paragraph <= 5;
        if row.width == 16 || self.rows() == 4 {
            // A board with a gap above each row is spaced that way, and no accident.
            may_wait &=
                !self.rows[1..].iter().all(|(gaps, _)| gaps.lines > 0) || !self.held.is_empty();
            self.check_gaps()?;
            let entry = self.take().inspect_err(|_| self.failed_on_margins = true)?;
            self.held.push(entry);
        }
        if !may_wait && !self.held.is_empty() {
            out.append(&mut self.held);
        }
        Ok(())
    }

    pub fn gap(&mut self, gap: Gap, out: &mut Vec<Entry>) -> Result<(), Fault> {
        self.gaps.lines += 1;
        self.gaps.blanks += usize::from(gap == Gap::Blank);
        self.gaps.rules += usize::from(gap == Gap::Rule);
        let (before, after) = (self.previous_paragraph, self.paragraph);
        let look_like_boards = after == 4 || (3..=5).contains(&before) && (3..=5).contains(&after);
        if let Some(line) = self.split_board.take().filter(|_| look_like_boards) {
            let message = format!(
                "a blank line, rule or comment splits this board, with {before} and then {after} rows around it, \
                 so a row may be missing or extra: expected 4 rows in each board"
            );
            return Err(Fault::new(line, message));
        }
        out.append(&mut self.held);
        if after > 0 {
            (self.previous_paragraph, self.paragraph) = (after, 0);
        }
        Ok(())
    }

    /// The end of a frame, which no board may cross.
    pub fn close(&mut self, out: &mut Vec<Entry>) -> Result<(), Fault> {
        self.gap(Gap::Comment, out)?;
        if self.rows() > 0 { Err(self.short_fault()) } else { Ok(()) }
    }

    /// Rules stand between all rows, below only the first as below a header, or nowhere. Blank
    /// lines between all rows are as many each time.
    fn check_gaps(&self) -> Result<(), Fault> {
        let [_, (a, _), (b, _), (c, _)] = self.rows[..] else { return Ok(()) };
        let is_regular = match [a.rules, b.rules, c.rules] {
            [1, 1, 1] => true,
            [1, 0, 0] => a.blanks == 0 || b.blanks > 0 && c.blanks > 0,
            [0, 0, 0] => {
                [a.blanks, b.blanks, c.blanks].contains(&0) || [a.blanks, b.blanks] == [c.blanks; 2]
            }
            _ => false,
        };
        let message = "the rules or blank lines between this board's rows are uneven, so a row may be \
            missing or extra: expected 4 rows in each board";
        if is_regular { Ok(()) } else { Err(Fault::new(self.rows[0].1.line, message)) }
    }

    /// The rows so far as an entry.
    pub fn take(&mut self) -> Result<Entry, Fault> {
        let rows = || self.rows.iter().map(|(_, row)| row);
        let (line, width) = (self.rows[0].1.line, self.rows[0].1.width);
        let fault = |cause: &str| {
            Err(Fault::new(
                line,
                format!("this board has rows of over {width} fields, and {cause}"),
            ))
        };
        // Each row must have the same left margin.
        let start = rows().map(|row| *row.starts().start()).max().unwrap_or(0);
        let last_start = rows().map(|row| *row.starts().end()).min().unwrap_or(0);
        if self.rows[0].1.possible_index.is_some() {
            let counts = |from| {
                self.rows() > 1
                    && rows().zip(from..).all(|(row, number)| row.possible_index == Some(number))
            };
            let is_only_zero = rows().next().is_some_and(|row| {
                row.possible_index == Some(0)
                    && row.spellings & Spelling::Blank as u8 != 0
                    && row.only_words().is_none()
            });
            if counts(0) || counts(1) || is_only_zero {
                return fault(&format!(
                    "the first may be an index: add --columns 2-{}, or 1-{width} if it is a cell",
                    width + 1
                ));
            }
        }

        let mut cells = [0; 16];
        for (row, cells) in rows().zip(cells.chunks_exact_mut(width)) {
            if start == last_start {
                cells.copy_from_slice(row.cells_from(start));
                continue;
            }
            match row.only_words() {
                Some(words) => cells.copy_from_slice(&words),
                None if rows().all(Row::is_empty) => {}
                None => {
                    return fault(
                        "the empty ones at their ends could be cells or margins: write 0 for empty cells, or add --columns",
                    );
                }
            }
        }
        let len = width * self.rows();
        self.rows.clear();
        Entry::new(line, &cells[..len])
    }

    fn short_fault(&self) -> Fault {
        let message = format!("this board has {}, expected 4", counted(self.rows(), "row"));
        Fault::new(self.rows[0].1.line, message)
    }
}
