//! Tells a row that was cut short, such as `Row 1: 2 0 2`, from a title that ends in a number.

use super::label;
use crate::stream::read::cell;
use crate::stream::read::text::fields::{self, Fields, SPACES};
use crate::stream::read::text::{lookalike::is_word, marks, token::is_bar, token::words};

/// What stood before the cells of the last board's first row. Text that starts in the same way, and
/// goes on with a few cells, is a row that was cut short.
pub struct Lead {
    /// The letters of the label, or of the first field.
    stem: String,
    /// The number of fields before the cells. It is 0 for a label.
    fields: usize,
    separator: char,
    has_borders: bool,
    /// Whether a line holds a whole board.
    is_wide: bool,
}

/// How sure it is that a line is a row that was cut short.
#[derive(PartialEq)]
pub enum Cut {
    Surely,
    /// The line might also be a title or a total. It counts as a cut row only if it is the input's
    /// last.
    IfLast,
    /// The line counts as a cut row only if the input ends in it, with no line break.
    IfUnfinished,
}

impl Lead {
    pub fn label(label: &str, is_wide: bool) -> Lead {
        Lead { stem: label::stem(label), fields: 0, separator: SPACES, has_borders: false, is_wide }
    }

    /// The cells of `line` start at this field.
    pub fn columns(line: &str, fields: usize, is_wide: bool) -> Lead {
        let Fields { all, shape, .. } = Fields::of(line);
        let stem = all.first().map(|first| label::stem(first)).unwrap_or_default();
        Lead { stem, fields, separator: shape.separator, has_borders: shape.has_borders, is_wide }
    }

    pub fn is_cut(&self, line: &str, exponents: bool) -> Option<Cut> {
        let (starts_alike, cells) = self.split(line, exponents)?;
        // The last cell may have been cut too: `10` from `1024`.
        let (last, whole) = cells.split_last()?;
        let are_cells = whole.iter().all(|field| cell::is_cell(field, exponents)) && !is_word(last);
        if !are_cells || !cell::is_cell_or_number(cells[0], exponents) {
            return None;
        }
        let is_dataset = self.separator != SPACES;
        let (has_several, is_like_its_rows) = (cells.len() > 1, starts_alike && is_dataset);
        match starts_alike || is_dataset && has_several {
            true if self.is_wide && (has_several || is_like_its_rows) => Some(Cut::Surely),
            true => Some(Cut::IfLast),
            false => is_dataset.then_some(Cut::IfUnfinished),
        }
    }

    /// Whether the line starts with the same letters, and what it has where the cells would be.
    fn split<'a>(&self, line: &'a str, exponents: bool) -> Option<(bool, Vec<&'a str>)> {
        if self.fields == 0 {
            let mut labels = marks::labels(line, exponents);
            let labelled =
                labels.find(|cut| label::stem(cut.label) == self.stem && !cut.cuts_a_time())?;
            return Some((true, words(labelled.rest)));
        }
        // A cut line may have kept only its left border.
        let inside = line.trim_start().strip_prefix(is_bar).filter(|_| self.has_borders);
        let all = fields::split(inside.unwrap_or(line), self.separator);
        let cells = all.get(self.fields..)?;
        let is_short = cells.len() < if self.is_wide { 16 } else { 4 };
        is_short.then(|| (label::stem(all[0]) == self.stem, cells.to_vec()))
    }
}
