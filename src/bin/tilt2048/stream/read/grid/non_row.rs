//! Judges a line that does not read as rows: is it text, or a row of this table that went wrong?

use super::header::Header;
use super::line::Context;
use crate::stream::read::cell;
use crate::stream::read::text::fields::{Fields, SPACES};
use crate::stream::read::text::lookalike::{
    SIGNS_OF_TEXT, count_signs_of_text, has_repeats, is_marked_tile,
};
use crate::stream::read::text::marks;
use crate::stream::read::text::prose::{self, Likeness};
use crate::stream::read::text::reason::Reason;

/// A line's fields, and what they hold in the columns that may be cells.
struct Candidate<'a> {
    fields: Fields<'a>,
    cells: Vec<&'a str>,
    has_label: bool,
    has_a_cell: bool,
    has_blanks: bool,
    /// The first field that is not blank, if it is no cell and blank ones pad the line.
    padded_title: Option<&'a str>,
}

impl Context {
    /// `spells_empties` says whether the rows so far have written their empty cells out.
    pub fn judge(&self, line: &str, spells_empties: bool) -> Reason {
        // The words of a comment do not make a mistyped row text.
        let line = marks::before_comment(line);
        let candidate = self.candidate(line);
        let fits_a_table =
            || candidate.fields.shape.separator != SPACES && self.fits_a_table(&candidate);
        match self.likeness(line, &candidate) {
            Likeness::Row(reason) => reason,
            Likeness::Prose if !fits_a_table() => Reason::MostlyWords,
            Likeness::Unclear if !fits_a_table() => Reason::FitsNoTable,
            _ if self.is_padded_title(&candidate, spells_empties) => Reason::PaddedTitle,
            Likeness::Unclear => Reason::FitsTheTable,
            // If a single row were skipped, its board would come up short and be refused. But a
            // whole board on one line would vanish unnoticed.
            Likeness::Prose if !has_fields_of_a_board(&candidate) => Reason::MostlyWords,
            Likeness::Prose if candidate.padded_title.is_some() => Reason::PaddedLikeABoard,
            Likeness::Prose => Reason::AsLongAsABoard,
        }
    }

    fn candidate<'a>(&self, line: &'a str) -> Candidate<'a> {
        let (columns, exponents) = (self.options.columns, self.options.exponents);
        let rest = if columns.is_some() { line } else { marks::after_labels(line, exponents) };
        let fields = Fields::of(rest);
        let cells = fields.picked(columns).to_vec();
        let is_number = |field: &str| cell::is_cell_or_number(field, exponents);
        let is_cell = |field: &str| is_number(field) || is_marked_tile(field);
        let mut filled = cells.iter().copied().filter(|field| !field.is_empty());
        let has_blanks = fields.shape.len > 3 && cells.contains(&"");
        Candidate {
            has_label: rest.len() < line.len(),
            // Names such as `1a,1b,...` all differ.
            has_a_cell: filled
                .clone()
                .any(|field| is_number(field) || is_cell(field) && has_repeats(&cells)),
            has_blanks,
            padded_title: filled.next().filter(|first| has_blanks && !is_cell(first)),
            fields,
            cells,
        }
    }

    /// Under `--columns` the other columns hold any words, so they cannot make a line prose.
    fn likeness(&self, line: &str, candidate: &Candidate) -> Likeness {
        let exponents = self.options.exponents;
        let whole = prose::likeness(line, exponents);
        let shape = candidate.fields.shape;
        if candidate.cells.len() == shape.len || shape.separator == SPACES {
            return whole;
        }
        match (prose::likeness(&candidate.cells.join(","), exponents), whole) {
            (Likeness::Prose, _) => Likeness::Prose,
            (_, Likeness::Row(_)) => whole,
            _ => Likeness::Unclear,
        }
    }

    /// Whether the line has a cell or a blank where a row would, by its own or the table's shape.
    fn fits_a_table(&self, candidate: &Candidate) -> bool {
        let (fields, shape) = (&candidate.fields, candidate.fields.shape);
        let is_among_whole_boards = !candidate.has_label && self.table.has_whole_boards_like(shape);
        if !candidate.has_a_cell {
            let is_header = Header::of(0, fields, self.options.columns).is_some();
            return is_among_whole_boards && candidate.has_blanks && !is_header;
        }
        let is_as_long_as_a_board = shape.len >= 15;
        is_among_whole_boards
            || is_as_long_as_a_board
            || self.options.columns.is_some()
            || self.has_shape_of_table(fields)
    }

    fn has_shape_of_table(&self, fields: &Fields) -> bool {
        self.table.shape == Some(fields.shape) && !fields.line.contains('[')
    }

    fn is_padded_title(&self, candidate: &Candidate, spells_empties: bool) -> bool {
        let Some(title) = candidate.padded_title else { return false };
        let is_one_row = candidate.fields.shape.len < 15;
        match candidate.has_a_cell {
            true => spells_empties && is_one_row && self.has_shape_of_table(&candidate.fields),
            false => spells_empties || title.contains(' '),
        }
    }
}

/// Give or take a lost field, and with few enough words to be cells.
fn has_fields_of_a_board(candidate: &Candidate) -> bool {
    candidate.cells.len() >= 15 && count_signs_of_text(&candidate.cells) < SIGNS_OF_TEXT
}
