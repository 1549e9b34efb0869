//! What the lines so far have shown of the table: its header, and the shape of its rows.

use super::fields::{Fields, Separator, Shape};
use super::header::{Header, Names};
use super::order::Shuffled;
use crate::fault::Fault;
use crate::read::{Options, comment};

#[derive(Default)]
pub struct Table {
    /// It lasts until the next one, since a total or a title may stand inside its table.
    pub header: Option<Header>,
    /// Names that have had no row yet.
    pub names: Option<Names>,
    /// It lasts until a header names the cells anew.
    pub shuffled: Option<Shuffled>,
    /// The shape of the last sure row.
    pub last: Option<Shape>,
    /// The line just above the last rule.
    ruled_line: u64,
    first_names: Vec<String>,
    has_counting_headers: bool,
}

impl Table {
    /// The header that the waiting names would be, if this line is a row.
    pub fn header_for(&self, fields: &Fields, options: &Options) -> Result<Option<Header>, Fault> {
        self.names.as_ref().map_or(Ok(None), |names| names.above(fields, options.columns))
    }

    pub fn start(&mut self, header: Header, is_counting: bool) {
        if self.header.is_none() {
            self.first_names.clone_from(&header.names);
        }
        if header.has_alike_names {
            self.shuffled.take_if(|shuffled| shuffled.line < header.line);
        }
        (self.header, self.has_counting_headers) = (Some(header), is_counting);
    }

    /// Any line that is no row may name the cells.
    pub fn look_for_names(&mut self, line: u64, fields: &Fields) {
        let text = comment::cuts(fields.line).next().map_or(fields.line, |(before, ..)| before);
        // A comment or another column's name may have hidden the true fields.
        let may_be_hidden = text != fields.line
            || !matches!(fields.separator, Separator::Spaces | Separator::Commas);
        let hidden = || Fields::each_way(text).find_map(|fields| Shuffled::of(line, &fields));
        let found = Shuffled::of(line, fields).or_else(|| may_be_hidden.then(hidden)?);
        self.shuffled = found.or(self.shuffled);
    }

    /// The line that names cells out of order, unless it is the header of rows of this shape.
    pub fn ignored_order(&self, shape: Shape) -> Option<Shuffled> {
        let header =
            self.header.as_ref().filter(|header| header.has_alike_names && header.shape == shape);
        self.shuffled.filter(|shuffled| header.is_none_or(|header| header.line != shuffled.line))
    }

    pub fn rule(&mut self, line: u64) {
        self.ruled_line = line - 1;
    }

    /// Whether `--strict` takes it. Between boards any four words have a header's shape, so there it
    /// must repeat an earlier one, have names that look alike, or stand just above a rule.
    pub fn expects(&self, header: &Header) -> bool {
        let repeats = header.names == self.first_names
            || self.header.as_ref().is_some_and(|last| last.names == header.names);
        let is_first = self.last.is_none() && header.shape.separator != Separator::Spaces;
        is_first || repeats || header.has_alike_names || self.ruled_line == header.line
    }

    /// Whether `0,1,2,3` would be valid exponents here, and also a header as pandas writes it.
    pub fn may_count(&self, exponents: bool) -> bool {
        exponents && (self.has_counting_headers || self.is_yet_to_start())
    }

    pub fn is_yet_to_start(&self) -> bool {
        self.last.is_none() && self.header.is_none()
    }

    /// Whether a line of plain numbers is just a row.
    #[inline]
    pub fn leaves_rows_alone(&self, exponents: bool) -> bool {
        let has_plain_header = self.header.as_ref().is_none_or(Header::changes_nothing);
        self.names.is_none()
            && self.shuffled.is_none()
            && has_plain_header
            && !self.may_count(exponents)
    }
}
