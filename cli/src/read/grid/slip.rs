//! Why a line that has the look of a row is none, and what would read it.

use super::fields::{Fields, Separator, width_for};
use crate::fault::{Fault, counted, quoted};
use crate::read::cell::{self, is_cell};
use crate::read::text::{self, has_at_most_one_word, starts_with_digit};
use crate::read::{Columns, Options};

/// A line with the fields of a row, of which some are no cells or are missing.
#[derive(Clone)]
pub struct Slip {
    pub fault: Fault,
    /// The [`stem`](super::marks::stem) of its label.
    pub label: String,
    pub kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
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
    Faint,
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
        let slip = |fault, kind| Some(Slip { fault, label: super::marks::stem(label), kind });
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
        let fault = cell::first_fault(cells, 4 * rows, |_| line, exponents)?;
        let mut bad = cells.iter().filter(|cell| !is_cell(cell, exponents));
        let first_bad = bad.next();
        let has_a_tile =
            cells.iter().any(|cell| starts_with_digit(cell) && is_cell(cell, exponents));
        let is_typo = has_a_cell && bad.all(|cell| Some(cell) == first_bad);
        match cells.last() {
            _ if !matches!(width, 4 | 16) => None,
            Some(last) if is_typo && (last.is_empty() || !has_a_tile) => {
                slip(fault, Kind::Padded { width })
            }
            _ if is_typo => slip(fault, Kind::Typo),
            _ if cells.chunks(4).all(has_at_most_one_word) => slip(fault, Kind::Faint),
            _ => None,
        }
    }

    /// Whether it must be a damaged row and not text, beside rows with this label.
    pub fn belongs_with(&self, label: &str, has_blank_cells: bool) -> bool {
        match self.kind {
            _ if self.label != label => false,
            Kind::Typo | Kind::Cut => true,
            Kind::Padded { width } => width == 16 && has_blank_cells,
            Kind::Faint => !label.is_empty(),
            Kind::Short => false,
        }
    }
}

fn wrong_count(cells: usize) -> String {
    let found = counted(cells, "cell");
    format!("found {found}, expected 4 in a row or 16 on one line: boards are 4x4")
}

/// The likeliest reason why refused text is no row, where it has no [`Slip`].
pub fn cause(line: &str, is_first: bool, options: &Options) -> Option<String> {
    let exponents = options.exponents;
    let (_, text) = super::marks::split_label(super::marks::before_comment(line));
    let fields = text::fields(text);
    let cells = fields.iter().filter(|field| is_cell(field, exponents)).count();
    let cause = match fields.iter().find(|field| !is_cell(field, exponents)) {
        _ if cells < 3 && !fields.iter().all(|field| starts_with_digit(field)) => return None,
        _ if fields.len() == 1 => return None,
        Some(field) => format!("found {}, which is no cell", quoted(field)),
        None if cells == 16 => "found uneven rows, expected 4 cells in each".into(),
        None => wrong_count(cells),
    };
    let hint = columns_hint(line, options).filter(|_| is_first);
    Some(hint.map_or(cause.clone(), |hint| format!("{cause}; {hint}")))
}

/// For the first line of a table with no header and too many fields.
fn columns_hint(line: &str, options: &Options) -> Option<String> {
    let fields = Fields::of(line);
    let (all, width) = (&fields.all, width_for(fields.all.len()));
    let are_cells = |fields: &[&str]| fields.iter().all(|field| is_cell(field, options.exponents));
    // Picking four columns of a larger board, or of one that lacks cells, would lose tiles.
    let is_other_size = matches!(all.len(), 5..=15 | 25 | 36 | 49 | 64) && are_cells(all);
    let is_sentence = (fields.separator == Separator::Spaces || line.contains(", "))
        && !has_at_most_one_word(all);
    if options.columns.is_some() || all.len() <= width || is_other_size || is_sentence {
        return None;
    }
    ranges_hint(all, options.exponents)
}

/// Names the ranges of columns that hold only cells.
pub fn ranges_hint(all: &[&str], exponents: bool) -> Option<String> {
    const MOST: usize = 3;
    let width = width_for(all.len());
    let holds_cells =
        |&start: &usize| all[start..start + width].iter().all(|field| is_cell(field, exponents));
    let starts = (0..=all.len() - width).filter(holds_cells);
    let mut options =
        starts.map(|start| format!("--columns {}", Columns::from_range(start..start + width)));
    let named: Vec<String> = options.by_ref().take(MOST).collect();
    let more = if options.next().is_some() { " or a later range" } else { "" };
    (!named.is_empty()).then(|| {
        format!(
            "on this line, only tiles stand in {}{more}. Which columns hold the board is your \
             choice: a move or an id can look like a tile",
            named.join(" or ")
        )
    })
}
