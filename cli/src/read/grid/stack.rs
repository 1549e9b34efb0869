//! Stacks rows into boards, and refuses a board whose rows seem to come from two.
//!
//! A stray blank line may fall inside a board. But with three rows above a gap and five below it,
//! the first board has more likely lost a row. So a board that looks uneven is *held*, with all that
//! follow it, until a gap falls between two boards again.

use super::fields::Separator;
use super::margins::Margins;
use super::marks;
use super::row::Row;
use crate::fault::{Fault, counted};
use crate::read::Entry;

/// It keeps memory flat where no gap ever comes.
const MOST_HELD: usize = 4096;

/// The lines between two rows.
#[derive(Clone, Copy, Default, PartialEq)]
struct Gap {
    lines: u8,
    rules: u8,
}

#[derive(Clone, Default)]
pub struct Stack {
    /// The rows of the unfinished board.
    rows: Vec<Row>,
    /// The gap since the last row.
    gap: Gap,
    /// The gap above each of the last rows, the latest first.
    gaps_above: [Gap; 12],
    held: Vec<Entry>,
    /// Whether the next board is to be held, however even it is.
    holds_next: bool,
    /// The lines that stand between any two rows of the held boards. Only a wider gap counts.
    line_spacing: u8,
    /// The first row of the last board, if the other three were written differently.
    odd_row: Option<Row>,
    margins: Margins,
}

impl Stack {
    pub fn new() -> Stack {
        Stack { gap: Gap { lines: u8::MAX, rules: 0 }, ..Stack::default() }
    }

    pub fn rows(&self) -> usize {
        self.rows.len()
    }

    /// Whether nothing that has come could change how the next board is read.
    pub fn is_clear(&self) -> bool {
        self.rows.is_empty() && self.held.is_empty() && !self.holds_next
    }

    pub fn hold_next_board(&mut self) {
        self.holds_next = true;
    }

    pub fn start_table(&mut self) {
        self.margins = Margins::default();
    }

    #[inline]
    pub fn push(
        &mut self,
        row: Row,
        writes_empties: bool,
        out: &mut Vec<Entry>,
    ) -> Result<(), Fault> {
        if row.width == 16 {
            self.close(out)?;
        } else if let Some(odd) = self.odd_row.take() {
            // `State:` may label a board's first row. But if a fifth row follows, it was a stray.
            if !are_alike(&odd, &row) {
                let message = "this row is written unlike the four below it, which may be a board";
                return Err(Fault::of_row_count(odd.line, message).or_text());
            }
            out.append(&mut self.held);
        }
        self.gaps_above.copy_within(..11, 1);
        self.gaps_above[0] = std::mem::take(&mut self.gap);
        let is_last = row.width == 16 || self.rows.len() == 3;
        self.rows.push(row);
        if is_last { self.finish_board(writes_empties, out) } else { Ok(()) }
    }

    fn finish_board(&mut self, writes_empties: bool, out: &mut Vec<Entry>) -> Result<(), Fault> {
        let is_suspect = self.rows.len() == 4 && self.is_uneven()?;
        let cells = self.margins.cells_of(&self.rows, writes_empties)?;
        let entry = Entry { dir: self.rows[0].dir, ..Entry::new(self.rows[0].line, &cells)? };
        self.rows.clear();
        if !is_suspect && self.held.is_empty() {
            out.push(entry);
            return Ok(());
        }
        self.line_spacing = self.gaps_above[..3].iter().map(|gap| gap.lines).min().unwrap_or(0);
        self.held.push(entry);
        if self.held.len() > MOST_HELD {
            out.append(&mut self.held);
        }
        Ok(())
    }

    /// Whether four rows may come from two boards. It is a fault if they must.
    fn is_uneven(&mut self) -> Result<bool, Fault> {
        let [a, b, c, d] = &self.rows[..] else { return Ok(false) };
        if !a.label.is_empty() {
            marks::check_row_labels(a.line, [a, b, c, d].map(|row| row.label.as_str()))?;
        }
        if let Some(odd) = [b, c, d].into_iter().find(|row| !are_alike(a, row)) {
            let has_labels = [a, b, c, d].map(|row| !row.label.is_empty());
            if !matches!(has_labels, [_, false, false, false] | [true, true, true, true]) {
                let message = "only some rows of this board have a label";
                return Err(Fault::of_row_count(odd.line, message));
            }
            self.odd_row = Some(a.clone());
        }

        let [third, second, first, ..] = self.gaps_above;
        let has_even_gaps = first == second && second == third;
        // Doubtful lines are rows only if the rules are as a program draws them: between all rows,
        // or below the first as below a header.
        let has_usual_rules = second.rules == third.rules && first.rules >= second.rules;
        let has_doubtful_rows = self.rows.iter().any(|row| row.doubt.is_some());
        if has_doubtful_rows && !has_usual_rules {
            let message = "the lines between this board's rows are uneven";
            return Err(Fault::of_row_count(a.line, message));
        }
        // A box with a blank row may go on to a fifth.
        let may_run_on = a.shape.separator == Separator::Boxes
            && [a, b, c].iter().any(|row| row.doubt.is_some());
        Ok(std::mem::take(&mut self.holds_next)
            || may_run_on
            || !has_even_gaps
            || self.odd_row.is_some())
    }

    /// A blank line, a comment, a rule or a line of spacing.
    #[inline]
    pub fn gap(&mut self, is_rule: bool, out: &mut Vec<Entry>) -> Result<(), Fault> {
        self.gap.lines = self.gap.lines.saturating_add(1);
        self.gap.rules = self.gap.rules.saturating_add(is_rule.into());
        if self.held.is_empty() || self.gap.lines <= self.line_spacing {
            return Ok(());
        }
        self.check_last_gap()?;
        if self.rows.is_empty() {
            self.odd_row = None;
            out.append(&mut self.held);
        }
        Ok(())
    }

    /// A point that no board may cross.
    pub fn close(&mut self, out: &mut Vec<Entry>) -> Result<(), Fault> {
        self.gap.lines = u8::MAX;
        self.gap(false, out)?;
        let Some(first) = self.rows.first() else { return Ok(()) };
        let Some(held) = self.held.first() else {
            let message = format!("this board has {}, expected 4", counted(self.rows(), "row"));
            let fault = Fault::of_row_count(first.line, message);
            return Err(if self.rows() == 1 { fault.or_text() } else { fault });
        };
        let rows = 4 * self.held.len() + self.rows();
        Err(Fault::of_row_count(
            held.line,
            format!("{rows} rows follow from here, not whole boards"),
        ))
    }

    /// Refuses a gap inside a board if the rows around it look like boards of their own.
    fn check_last_gap(&self) -> Result<(), Fault> {
        let rows_up_to_a_gap =
            |gaps: &[Gap]| 1 + gaps.iter().take_while(|gap| gap.lines <= self.line_spacing).count();
        let after = rows_up_to_a_gap(&self.gaps_above);
        let before = rows_up_to_a_gap(self.gaps_above.get(after..).unwrap_or_default());
        let splits_a_board = after % 4 != self.rows();
        let is_about_a_board = |rows| (3..=5).contains(&rows);
        if splits_a_board && (after == 4 || is_about_a_board(before) && is_about_a_board(after)) {
            let message =
                format!("a gap splits this board, with {before} and then {after} rows around it");
            return Err(Fault::of_row_count(self.held[0].line, message));
        }
        Ok(())
    }
}

#[inline]
fn are_alike(first: &Row, second: &Row) -> bool {
    let is_list = |row: &Row| row.shape.separator == Separator::Groups;
    marks::are_alike(&first.label, &second.label) && is_list(first) == is_list(second)
}
