//! A table's header, and what it says about which columns hold the cells.

use super::label::stem;
use crate::stream::fault::{Fault, Kind};
use crate::stream::read::text::fields::{Fields, SPACES, Shape, count_filled, width_for};
use crate::stream::read::text::lookalike::is_marked_tile;
use crate::stream::read::{Columns, cell};
use std::ops::Range;

/// A line of names, one for each column.
#[derive(Clone)]
pub struct Header {
    pub line: u64,
    pub shape: Shape,
    /// The columns with names. Those before them are an index or a margin.
    pub named: Range<usize>,
    pub names: Vec<String>,
    /// Whether 4 or 16 of its names in a row look alike, which a line of ordinary words never does.
    pub has_alike_names: bool,
    /// All named columns, or the only 4 or 16 whose names look alike, as in `a,b,c,d,note`.
    cells: Option<Range<usize>>,
    /// pandas indents its header, and R quotes it. Both leave out the index's field.
    indent: usize,
    is_quoted: bool,
    /// The first of its names, if they count up from 0 or 1 as a table's default ones do.
    pub counts_from: Option<usize>,
}

impl Header {
    /// The line as a header, if it has the shape of one. The caller decides whether it is a row.
    pub fn of(line: u64, fields: &Fields, columns: Option<Columns>) -> Option<Header> {
        let (all, shape) = (fields.picked(columns), fields.shape);
        let first = all.iter().position(|name| !name.is_empty())?;
        let end = all.iter().rposition(|name| !name.is_empty())? + 1;
        let has_index = matches!(end - first, 5 | 17) && names_an_index(all[first]);
        let named = first + usize::from(has_index)..end;
        let names = &all[named.clone()];
        if names.len() < 4 || names.contains(&"") {
            return None;
        }

        let width = width_for(names.len());
        let alike: Vec<Range<usize>> = (named.start..=named.end - width)
            .map(|start| start..start + width)
            .filter(|range| are_alike(&all[range.clone()]))
            .collect();
        let is_spaced = shape.separator == SPACES;
        let indent = if is_spaced { fields.line.find(|c| c != ' ').unwrap_or(0) } else { 0 };
        let is_quoted = fields.line.starts_with('"');
        let is_laid_out_as_table = !alike.is_empty() || indent > 0 || is_quoted || has_index;
        if is_spaced && (names.len() > width || !is_laid_out_as_table) {
            return None;
        }

        let cells = match &alike[..] {
            [only] => Some(only.clone()),
            _ => Some(named.clone()).filter(|named| named.len() == width),
        };
        let counts_from = first_of_count(names).filter(|_| names.len() == width);
        let has_a_fraction =
            names.iter().any(|name| name.contains('.') && name.parse::<f64>().is_ok());
        let has_alike_names = !alike.is_empty() && !has_a_fraction;
        let names = names.iter().map(|&name| name.into()).collect();
        Some(Header {
            line,
            shape,
            named,
            names,
            has_alike_names,
            cells,
            indent,
            is_quoted,
            counts_from,
        })
    }

    /// The cells in each line below it: 4 or 16.
    pub fn width(&self) -> usize {
        width_for(self.named.len())
    }

    /// Whether a name could be a cell of a row that went wrong.
    pub fn has_a_tile(&self, exponents: bool) -> bool {
        let is_tile =
            |name: &String| cell::is_cell_or_number(name, exponents) || is_marked_tile(name);
        self.counts_from.is_none() && self.names.iter().any(is_tile)
    }

    pub fn may_lack_a_field(&self) -> bool {
        self.indent > 0 || self.is_quoted
    }

    /// Whether it can say anything about a row of four fields that the row itself does not.
    pub fn places_cells(&self) -> bool {
        self.may_lack_a_field() || self.shape.len != 4
    }

    /// Which fields of a line below it are the cells. `None` leaves that to the line itself, and
    /// the other rows of its board check its shape.
    pub fn cells_of(&self, line: u64, fields: &Fields) -> Result<Option<Range<usize>>, Fault> {
        let is_literal = fields.line.contains(['[', '(', '{']);
        if fields.shape.separator != self.shape.separator || is_literal {
            return Ok(None);
        }
        let index = usize::from(self.lacks_index_of(fields));
        let has_lost_a_cell = self.width() == 16 && self.is_jutting(fields);
        if index == 0 && (fields.shape.len != self.shape.len || has_lost_a_cell) {
            return self.check_other_shape(line, fields).map(|()| None);
        }

        // Other named columns must be blank, or else only the user knows which are the cells.
        let all = &fields.all;
        let cells = self.cells.clone().map(|cells| cells.start + index..cells.end + index);
        let filled_cells = cells.clone().map_or(self.width(), |cells| count_filled(&all[cells]));
        if count_filled(&all[self.named.start + index..]) == filled_cells {
            return Ok(cells.filter(|cells| cells.len() < all.len()));
        }
        let (width, names) = (self.width(), self.named.len());
        let message =
            format!("found more than {width} columns in use, where the header names {names}");
        Err(Fault::of_kind(line, Kind::Layout, message))
    }

    /// Whether a whole field of the line stands left of the header's first name.
    fn is_jutting(&self, fields: &Fields) -> bool {
        fields.line.get(..self.indent).is_some_and(|start| start.trim_start().contains(' '))
    }

    /// Whether the line starts with an index that the header has no field for.
    fn lacks_index_of(&self, fields: &Fields) -> bool {
        let len = self.shape.len;
        let has_one_more_field = fields.all.len() == len + 1 && !fields.all[len].is_empty();
        let is_quoted_alike = self.is_quoted && fields.line.starts_with('"');
        // Three more rows would expose a row that merely has one cell too many.
        let is_checked_later = self.width() == 4 && self.may_lack_a_field();
        has_one_more_field && (self.is_jutting(fields) || is_quoted_alike || is_checked_later)
    }

    /// A board on one line has no other rows to check its shape, so it must fit the header.
    fn check_other_shape(&self, line: u64, fields: &Fields) -> Result<(), Fault> {
        let (all, found) = (&fields.all, fields.all.len());
        let is_other_form = found < 15 || fields.line.contains('/');
        let adds_only_margins =
            self.shape.len == 16 && found > 16 && count_filled(all) == 16 && all.contains(&"0");
        if self.width() == 4 || is_other_form || adds_only_margins {
            return Ok(());
        }
        let message = format!("found {found} fields, unlike the header on line {}", self.line);
        Err(Fault::of_kind(line, Kind::Layout, message))
    }
}

fn names_an_index(name: &str) -> bool {
    const NAMES: [&str; 8] = ["index", "idx", "id", "row", "no", "#", "(index)", "unnamed: 0"];
    NAMES.iter().any(|known| known.eq_ignore_ascii_case(name))
}

/// `cell0 cell1 ...` share a stem, and `a b c d` or `0 1 2 3` all lack one.
fn are_alike(names: &[&str]) -> bool {
    let long_stem = |name| Some(stem(name)).filter(|stem| stem.len() > 1);
    names.iter().all(|name| long_stem(name) == long_stem(names[0]))
}

fn first_of_count(names: &[&str]) -> Option<usize> {
    let counts_from =
        |first: &usize| (*first..).zip(names).all(|(number, name)| name.parse() == Ok(number));
    [0, 1].into_iter().find(counts_from)
}
