//! Reads one line as a gap or as rows, in the light of the table and the brackets around it.

use super::label;
use super::literal::{Brackets, Content};
use super::paragraph::Gap;
use super::row::{Doubt, Place, Row};
use super::table::Table;
use crate::stream::fault::{Fault, Kind};
use crate::stream::read::Options;
use crate::stream::read::text::fields::BRACKETS;
use crate::stream::read::text::marks::{self, Labelled};
use crate::stream::read::text::{reason::Verdict, token};

/// A line that reads as rows.
#[derive(Clone)]
pub struct LineRows<'a> {
    pub content: Content,
    /// The brackets that are still open after the line.
    pub brackets: Brackets,
    pub label: Option<&'a str>,
}

/// What the lines so far have fixed.
#[derive(Clone, Default)]
pub struct Context {
    pub options: Options,
    pub brackets: Brackets,
    pub table: Table,
}

/// The start of a JSON record, whose keys are no labels.
pub fn is_json_record(line: &str) -> bool {
    line.trim_start().starts_with("{\"")
}

impl Context {
    /// The kind of gap that the line is, if any. A `#` that may start no comment is a fault.
    pub fn gap(&self, line: &str, place: Place) -> Result<Option<Gap>, Fault> {
        let start = line.trim_start_matches(token::is_space);
        let tabs = line[..line.len() - start.len()].matches('\t').count();
        let may_be_blank_cells = matches!(tabs, 3..=7 | 15..=19) && !self.brackets.are_open();
        Ok(match start.as_bytes() {
            [] | [b'#', b' ', ..] if may_be_blank_cells => None,
            [] => Some(Gap::Blank),
            [b'/', b'/', ..] | [b'#'] | [b'#', b' ', ..] => Some(Gap::Comment),
            [b'#', ..] => self.is_comment(line, &start[1..], place)?.then_some(Gap::Comment),
            _ if self.brackets.are_open() => None,
            _ => self.is_rule(line, place).then_some(Gap::Rule),
        })
    }

    /// For a line that starts with `#` and no space.
    fn is_comment(&self, line: &str, after_hash: &str, place: Place) -> Result<bool, Fault> {
        const LABEL_OR_COMMENT: &str = "this # could start a label or a comment: put a word \
            before a label's #, or a space after a comment's";
        let is_text = self.judge(line, false).verdict() == Verdict::Text;
        let is_digit = |c: char| c.is_ascii_digit();
        let starts_a_row = |c: char| is_digit(c) || "[({\"'.-_".contains(c);
        match self.rows(line, place) {
            // `#1: 2 0 2 4`
            Ok(_) if after_hash.starts_with(is_digit) && !self.table.is_numbered => {
                Err(Fault::new(place.line, LABEL_OR_COMMENT))
            }
            // `#N/A,0,2,4`, but not the row `#2,0,2,4` that was commented out.
            Err(fault)
                if is_bad_hash(&fault) && !is_text && !after_hash.starts_with(starts_a_row) =>
            {
                Err(fault)
            }
            _ => {
                let is_header = is_text && after_hash.starts_with([',', ';', '|', '\t']);
                Ok(!is_header)
            }
        }
    }

    fn is_rule(&self, line: &str, place: Place) -> bool {
        // Markdown puts a rule below its header, however short the dashes.
        let header = self.table.header.as_ref();
        let is_below_header =
            header.is_some_and(|h| h.line + 1 == place.line && h.shape.has_borders);
        let is_dashes = || line.contains('-') && line.chars().all(|c| "|-: ".contains(c));
        is_below_header && is_dashes() || marks::is_rule(line, self.table.ruled_shape)
    }

    /// The line's rows. A comment is cut off only where the text before it reads as rows.
    pub fn rows<'a>(&self, line: &'a str, place: Place) -> Result<LineRows<'a>, Fault> {
        let mut first_fault = None;
        for comment in marks::comments(line) {
            match self.rows_after_any_label(comment.before, place) {
                Ok(reading) => {
                    // In `2,0,2,#N/A` a comment would leave the last cell silently empty.
                    let takes_a_cell =
                        comment.may_be_a_field && reading.content.rows.iter().any(ends_in_a_cell);
                    if self.is_something(&reading) && !takes_a_cell {
                        return Ok(reading);
                    }
                }
                Err(fault) if comment.before.ends_with(' ') && !comment.may_be_a_field => {
                    first_fault.get_or_insert(fault);
                }
                Err(_) => {}
            }
        }
        self.rows_after_any_label(line, place).map_err(|fault| first_fault.unwrap_or(fault))
    }

    /// Whether the reading has rows, or belongs to a literal.
    fn is_something(&self, reading: &LineRows) -> bool {
        !reading.content.rows.is_empty() || reading.brackets.are_open() || self.brackets.are_open()
    }

    /// The whole text's reading, or else that after the shortest label that leaves one.
    fn rows_after_any_label<'a>(&self, text: &'a str, place: Place) -> Result<LineRows<'a>, Fault> {
        let mut fault = match self.unlabelled_rows(text, place) {
            Ok(reading) => return Ok(reading),
            Err(fault) => fault,
        };
        if self.options.columns.is_some() || is_json_record(text) {
            return Err(fault);
        }
        for labelled in marks::labels(text, self.options.exponents) {
            match self.labelled_rows(labelled, place) {
                Ok(reading) if self.is_something(&reading) => return Ok(reading),
                Err(after_label) if !labelled.cuts_a_time() => fault = after_label,
                _ => {}
            }
        }
        Err(fault)
    }

    fn labelled_rows<'a>(&self, line: Labelled<'a>, place: Place) -> Result<LineRows<'a>, Fault> {
        let mut reading = self.unlabelled_rows(line.rest, place)?;
        if let [row] = &mut reading.content.rows[..] {
            // `Score: 2048,,,` may be a title that a spreadsheet has padded.
            let may_be_title = place.row == 0 && token::words(line.rest).len() < 2;
            row.doubt = may_be_title.then_some(Doubt::Blanks);
        }
        if let Some(first) = reading.content.rows.first_mut() {
            first.meaning = label::meaning(line.label);
        }
        Ok(LineRows { label: Some(line.label), ..reading })
    }

    fn unlabelled_rows<'a>(&self, text: &str, place: Place) -> Result<LineRows<'a>, Fault> {
        let mut brackets = self.brackets.clone();
        let content = match self.table.row(text, self.options.columns, place)? {
            Some(row) => Content { rows: vec![row], ..Content::default() },
            None => brackets.read(text, place)?,
        };
        Ok(LineRows { content, brackets, label: None })
    }
}

fn is_bad_hash(fault: &Fault) -> bool {
    matches!(&fault.kind, Some(Kind::BadCell(text)) if text.starts_with('#'))
}

/// Whether the line's last field may be a cell: no border or bracket shows where the row ends.
fn ends_in_a_cell(row: &Row) -> bool {
    let is_enclosed = row.shape.separator == BRACKETS || row.shape.has_borders;
    let is_open_ended = !is_enclosed && row.latest_start + row.width >= row.shape.len;
    let has_only_margins = row.doubt.is_some() && row.shape.len > row.width;
    is_open_ended || has_only_margins
}
