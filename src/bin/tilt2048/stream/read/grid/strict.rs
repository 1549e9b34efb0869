//! `--strict` skips a line of text only if it is a table's header.

use super::header::Header;
use super::row::Row;
use super::table::Table;
use crate::stream::fault::Fault;
use crate::stream::read::text::fields::SPACES;

/// A header that has had no row yet.
struct Unproved {
    header: Header,
    /// Its fault, if it turns out to be text.
    fault: Fault,
    needs_a_rule: bool,
}

#[derive(Default)]
pub struct Strict {
    /// The names of the header above the first board.
    first_names: Vec<String>,
    unproved: Option<Unproved>,
}

impl Strict {
    /// Takes a skipped line, as a header with no tile if it is one. Between boards, any four words
    /// have that shape, so there it must also repeat an earlier header, have names that look alike,
    /// or stand above a rule.
    pub fn text(
        &mut self,
        fault: Fault,
        header: Option<&Header>,
        table: &Table,
        is_first: bool,
    ) -> Result<(), Fault> {
        self.end()?;
        let Some(header) = header.cloned() else { return Err(fault) };
        if is_first {
            self.first_names.clone_from(&header.names);
        }
        let repeats = header.names == self.first_names
            || table.header.as_ref().is_some_and(|last| last.names == header.names);
        let needs_a_rule = !repeats && !header.has_alike_names;
        self.unproved = Some(Unproved { header, fault, needs_a_rule });
        Ok(())
    }

    pub fn rule(&mut self, line: u64) {
        if let Some(above) = self.unproved.as_mut().filter(|above| above.header.line + 1 == line) {
            above.needs_a_rule = false;
        }
    }

    /// The row below a header must fit it.
    #[inline(always)]
    pub fn row(&mut self, row: &Row) -> Result<(), Fault> {
        let Some(Unproved { header, needs_a_rule, .. }) = &self.unproved else { return Ok(()) };
        let separator = header.shape.separator;
        let is_as_wide = header.width() == row.width || separator != SPACES;
        if separator == row.shape.separator && is_as_wide && !needs_a_rule {
            self.unproved = None;
        }
        self.end()
    }

    /// No row can follow any more.
    pub fn end(&mut self) -> Result<(), Fault> {
        self.unproved.take().map_or(Ok(()), |above| Err(above.fault))
    }
}
