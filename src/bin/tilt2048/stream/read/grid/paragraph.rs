//! Watches the gaps between rows for signs that a board has a row too few or too many.
//!
//! A gap, which is a blank line or a border, may fall anywhere. But three rows, a gap and four more
//! are far likelier a short board and a whole one than a board and the start of the next.

use crate::stream::{fault::Fault, read::Entry};

/// The rows since the last gap.
#[derive(Default)]
pub struct Paragraph {
    rows: usize,
    previous_rows: usize,
    /// If it began in the middle of a board, the line where that board began.
    split_board: Option<u64>,
    /// Boards that wait for the paragraph to prove innocent.
    held: Vec<Entry>,
}

impl Paragraph {
    /// Counts `rows` more. `open_board` is the line of the board that they continue, if any.
    pub fn grow(&mut self, rows: usize, open_board: Option<u64>, out: &mut Vec<Entry>) {
        if self.rows == 0 {
            self.split_board = open_board;
        }
        self.rows += rows;
        match self.split_board {
            // A split board that ends its paragraph is answered at once, for a co-process. It is
            // taken back only now that more rows follow, unless it has been written already.
            Some(line) if self.rows <= 5 => {
                self.held.extend(out.pop_if(|entry| entry.line == line))
            }
            _ => out.append(&mut self.held),
        }
    }

    pub fn deliver(&mut self, entry: Entry, out: &mut Vec<Entry>) {
        if self.held.is_empty() && !self.is_suspect() {
            out.push(entry)
        } else {
            self.held.push(entry)
        }
    }

    pub fn end(&mut self, out: &mut Vec<Entry>) -> Result<(), Fault> {
        if let Some(line) = self.split_board.filter(|_| self.is_suspect()) {
            let (before, after) = (self.previous_rows, self.rows);
            return Err(Fault::new(
                line,
                format!(
                    "a blank line or border splits this board, with {before} and then {after} rows \
                 around it, so a row may be missing or extra: expected 4 rows in each board"
                ),
            ));
        }
        out.append(&mut self.held);
        if self.rows > 0 {
            *self = Paragraph { previous_rows: self.rows, ..Paragraph::default() };
        }
        Ok(())
    }

    /// Whether, if it ended here, it would look like a board of its own.
    fn is_suspect(&self) -> bool {
        self.split_board.is_some()
            && matches!((self.previous_rows, self.rows), (_, 4) | (3, 5) | (5, 3))
    }
}
