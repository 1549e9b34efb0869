//! Why a line that has the look of a row is none.

use super::marks;
use crate::fault::{Fault, counted};
use crate::read::cell::{self, is_cell};
use crate::read::comment::Comment;
use crate::read::text::{self, Refusal, has_at_most_one_word, starts_with_digit};

/// A line with the fields of a row, of which some are no cells or are missing.
#[derive(Clone)]
pub struct Slip {
    pub fault: Fault,
    /// The [`stem`](marks::stem) of its label.
    pub label: String,
    pub kind: Kind,
}

#[derive(Clone, PartialEq)]
pub enum Kind {
    /// Tiles and one bad word, as in `2 oops 2 4`.
    Typo,
    /// The same with blanks at the end or with no tile, as in `Score,2048,,`. It may be a title.
    Padded { width: usize },
    /// Only cells, but too few.
    Cut,
    /// One cell after other columns, as in `Total,2`. It is text, unless the input ends in it.
    Short,
    /// It may well be text, unless it has the label of the rows beside it.
    Faint { found: String },
}

impl Slip {
    /// `cells` stand where a row's would, below `rows` rows of their board.
    pub fn of(
        line: u64,
        label: &str,
        cells: &[&str],
        rows: usize,
        exponents: bool,
    ) -> Option<Slip> {
        let slip = |fault, kind| Some(Slip { fault, label: marks::stem(label), kind });
        let width = cells.len();
        let has_a_cell = cells.iter().any(|cell| !cell.is_empty() && is_cell(cell, exponents));
        // The cut may be inside the last number.
        let is_whole = |cells: &[&str]| cells.iter().all(|cell| is_cell(cell, exponents));
        let is_cut = cells.split_last().is_some_and(|(last, others)| {
            is_whole(others) && (is_cell(last, exponents) || starts_with_digit(last))
        });
        let is_short = width < 4 || width > 4 && width < 16 && !label.is_empty();
        if has_a_cell && is_cut && is_short {
            return slip(Fault::new(line, wrong_count(width)), Kind::Cut);
        }
        if !matches!(width, 4 | 16) {
            return None;
        }
        let fault = cell::first_fault(cells, 4 * rows, |_| line, exponents)?;
        let mut bad = cells.iter().filter(|cell| !is_cell(cell, exponents));
        let first_bad = bad.next()?;
        let has_a_tile =
            cells.iter().any(|cell| starts_with_digit(cell) && is_cell(cell, exponents));
        let is_typo = has_a_cell && bad.all(|cell| cell == first_bad);
        match cells.last() {
            Some(last) if is_typo && (last.is_empty() || !has_a_tile) => {
                slip(fault, Kind::Padded { width })
            }
            _ if is_typo => slip(fault, Kind::Typo),
            _ if cells.chunks(4).all(has_at_most_one_word) => {
                slip(fault, Kind::Faint { found: first_bad.to_string() })
            }
            _ => None,
        }
    }

    pub fn is_faint(&self) -> bool {
        matches!(self.kind, Kind::Faint { .. })
    }

    /// Whether it must be a damaged row and not text, beside rows with this label.
    pub fn belongs_with(&self, label: &str, has_blank_cells: bool) -> bool {
        match self.kind {
            _ if self.label != label => false,
            Kind::Typo | Kind::Cut => true,
            Kind::Padded { width } => width == 16 && has_blank_cells,
            Kind::Faint { .. } => !label.is_empty(),
            Kind::Short => false,
        }
    }
}

fn wrong_count(cells: usize) -> String {
    let found = counted(cells, "cell");
    format!("found {found}, expected 4 in a row or 16 on one line: boards are 4x4")
}

/// The likeliest reason why refused text is no row, where it has no [`Slip`].
pub fn cause(refusal: Refusal, exponents: bool) -> Fault {
    let text = refusal.text.clone();
    let fields = text::fields(marks::split_label(marks::split_comment(&text).0).1);
    let cells = fields.iter().filter(|field| is_cell(field, exponents)).count();
    let is_numbers = fields.len() > 1 && fields.iter().all(|field| starts_with_digit(field));
    let message = match fields.iter().find(|field| !is_cell(field, exponents)) {
        _ if cells < 3 && !is_numbers || Comment::of(&text).is_some() => return refusal.into(),
        Some(field) => return refusal.naming(field),
        None if cells == 16 => "found uneven rows, expected 4 cells in each".into(),
        None if cells == 4 => return refusal.into(),
        None => wrong_count(cells),
    };
    Fault::new(refusal.line, message).or_text()
}
