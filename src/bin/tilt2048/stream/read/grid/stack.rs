//! Stacks rows into boards.

use super::paragraph::Paragraph;
use crate::stream::{
    fault::{Fault, counted},
    read::Entry,
};
use std::ops::RangeInclusive;

/// One row, or a whole board, with any empty margins.
pub struct Strip {
    pub exponents: Vec<u8>,
    /// 4 or 16.
    pub cells: usize,
    /// Each index of `exponents` where the cells could start.
    pub starts: RangeInclusive<usize>,
}

#[derive(Default)]
pub struct Stack {
    strips: Vec<Strip>,
    /// The line of the first strip.
    line: u64,
    /// The boards completed so far.
    boards: u64,
    paragraph: Paragraph,
}

impl Stack {
    pub fn rows(&self) -> usize {
        self.strips.len()
    }

    pub fn is_first(&self) -> bool {
        self.boards == 0
    }

    /// Whether any row has come yet.
    pub fn has_begun(&self) -> bool {
        self.rows() > 0 || !self.is_first()
    }

    /// A blank line, a border, or the end of the input.
    pub fn gap(&mut self, out: &mut Vec<Entry>) -> Result<(), Fault> {
        self.paragraph.end(out)
    }

    pub fn push(&mut self, line: u64, strip: Strip, out: &mut Vec<Entry>) -> Result<(), Fault> {
        let open_board = (self.rows() > 0).then_some(self.line);
        if open_board.is_some() && strip.cells == 16 {
            return Err(self.short_fault());
        }
        self.line = open_board.unwrap_or(line);
        self.paragraph.grow(strip.cells / 4, open_board, out);

        let completes = strip.cells == 16 || self.rows() == 3;
        self.strips.push(strip);
        if completes {
            let entry = self.take()?;
            self.paragraph.deliver(entry, out);
        }
        Ok(())
    }

    /// The rows so far as an entry. They must all have the same left margin.
    pub fn take(&mut self) -> Result<Entry, Fault> {
        let start = self.strips.iter().map(|strip| *strip.starts.start()).max().unwrap_or(0);
        let last_start = self.strips.iter().map(|strip| *strip.starts.end()).min().unwrap_or(0);
        let is_empty = self.strips.iter().flat_map(|strip| &strip.exponents).all(|&cell| cell == 0);
        if start > last_start || start < last_start && !is_empty {
            let message = "this board has rows of over 4 fields, and the empty ones at their ends \
                could be cells or margins: remove the extra separators, or write 0 for empty cells";
            return Err(Fault::new(self.line, message));
        }
        let cells = self.strips.iter().flat_map(|strip| &strip.exponents[start..][..strip.cells]);
        let cells: Vec<u8> = cells.copied().collect();
        self.strips.clear();
        self.boards += 1;
        Entry::new(self.line, &cells)
    }

    pub fn short_fault(&self) -> Fault {
        Fault::new(self.line, format!("this board has {}, expected 4", counted(self.rows(), "row")))
    }
}
