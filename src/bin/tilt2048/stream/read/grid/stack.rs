//! Stacks rows into boards, and refuses a board whose rows seem to come from two.

use super::label;
use super::margins::Margins;
use super::paragraph::{self, Gap, Gaps, Paragraph, ROW_MISSING};
use super::row::{Row, Spellings};
use crate::stream::fault::{Fault, Kind, counted};
use crate::stream::read::Entry;

#[derive(Clone, Default)]
pub struct Stack {
    /// The rows of the unfinished board.
    rows: Vec<Row>,
    /// The gaps above each of those rows.
    gaps_above: [Gaps; 4],
    /// The gaps since the last row.
    gaps: Gaps,
    /// The rows since the last gap of any kind.
    paragraph: Paragraph,
    /// The rows since the last gap that was wider than `line_spacing`. A double-spaced file needs
    /// this.
    wide_paragraph: Paragraph,
    /// The fewest lines that have stood between two rows of a board.
    line_spacing: usize,
    /// A board with a gap inside, and those after it. They are held back until the rows after the
    /// gap have proved not to be a board of their own.
    held: Vec<Entry>,
    margins: Margins,
    /// The ways in which the whole input's sure rows write an empty cell.
    pub spellings: Spellings,
}

impl Stack {
    pub fn rows(&self) -> usize {
        self.rows.len()
    }

    pub fn push(&mut self, row: Row, out: &mut Vec<Entry>) -> Result<(), Fault> {
        let open_board = self.rows.first().map(|first| first.line);
        if open_board.is_some() {
            if row.width == 16 {
                return Err(self.too_few_rows());
            }
            self.line_spacing = match self.line_spacing {
                0 => self.gaps.total(),
                least => least.min(self.gaps.total()),
            };
        }
        self.paragraph.add(row.height(), open_board);
        self.wide_paragraph.add(row.height(), open_board);
        self.gaps_above[self.rows.len()] = std::mem::take(&mut self.gaps);
        self.rows.push(row);

        let mut is_suspect = self.paragraph.may_be_a_board();
        if row.width == 16 || self.rows() == 4 {
            // If there is a gap above every row, the file is simply spaced that way.
            is_suspect &= !self.is_spaced_throughout() || !self.held.is_empty();
            self.check_rows()?;
            let entry = self.take()?;
            self.held.push(entry);
        }
        if !is_suspect {
            self.release(out);
        }
        Ok(())
    }

    pub fn gap(&mut self, gap: Gap, out: &mut Vec<Entry>) -> Result<(), Fault> {
        self.gaps.add(gap);
        self.paragraph.end(true)?;
        let is_spacing_known = self.line_spacing > 0 || self.rows.is_empty();
        if is_spacing_known && self.gaps.total() > self.line_spacing {
            self.wide_paragraph.end(false)?;
        }
        self.release(out);
        Ok(())
    }

    /// The end of a frame, which no board may cross.
    pub fn close(&mut self, out: &mut Vec<Entry>) -> Result<(), Fault> {
        self.line_spacing = 0;
        self.gap(Gap::Comment, out)?;
        if self.rows.is_empty() { Ok(()) } else { Err(self.too_few_rows()) }
    }

    /// The rows so far as an entry.
    pub fn take(&mut self) -> Result<Entry, Fault> {
        let cells = self.margins.cells_of(&self.rows, self.spellings.has_visible_one())?;
        let (line, len) = (self.rows[0].line, self.rows[0].width * self.rows());
        self.rows.clear();
        Entry::new(line, &cells[..len])
    }

    fn release(&mut self, out: &mut Vec<Entry>) {
        if !self.held.is_empty() && !self.wide_paragraph.may_be_second_of_two_boards() {
            out.append(&mut self.held);
        }
    }

    fn is_spaced_throughout(&self) -> bool {
        self.gaps_above[1..self.rows()].iter().all(|gaps| gaps.total() > 0)
    }

    fn too_few_rows(&self) -> Fault {
        let message = format!("this board has {}, expected 4", counted(self.rows(), "row"));
        Fault::of_kind(self.rows[0].line, Kind::RowCount, message)
    }

    /// Checks that four lines are the rows of one board.
    fn check_rows(&self) -> Result<(), Fault> {
        let [a, b, c, d] = &self.rows[..] else { return Ok(()) };
        label::check_rows(a.line, [a, b, c, d].map(|row| row.meaning))?;

        let [_, inside @ ..] = self.gaps_above;
        let has_doubtful_lines = self.rows.iter().any(|row| row.doubt.is_some())
            || inside.iter().any(|gaps| gaps.count(Gap::Padding) > 0);
        if !has_doubtful_lines || paragraph::are_regular(inside) {
            return Ok(());
        }
        let message = format!("the lines between this board's rows are uneven, {ROW_MISSING}");
        Err(Fault::of_kind(a.line, Kind::RowCount, message))
    }
}
