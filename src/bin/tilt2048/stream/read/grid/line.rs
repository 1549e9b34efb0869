//! Says what one line is, in the light of the table that it stands in.

use super::row::{Place, Row, Spelling};
use super::table::{Fields, Header, Shape};
use super::{literal::Brackets, stack::Gap, text, token};
use crate::stream::fault::counted;
use crate::stream::read::{Options, cell};

const LABEL_OR_COMMENT: &str = "this # could start a label or a comment: put a word before a \
    label's #, or a space after a comment's";

/// A line's rows, the brackets that it leaves open, and whether it has a label.
type Reading = (Vec<Row>, Brackets, bool);

/// What the lines so far have fixed.
#[derive(Default)]
pub struct Context {
    pub options: Options,
    pub brackets: Brackets,
    pub header: Option<Header>,
    /// That of the header or the last sure row.
    pub shape: Option<Shape>,
    /// Whether that row began with a digit. Then `#2` starts one that was commented out.
    pub is_numbered: bool,
}

impl Context {
    /// The kind of gap that the line is, if any. A `#` that may start no comment is an error.
    pub fn gap(&self, line: &str, place: Place) -> Result<Option<Gap>, String> {
        let start = line.trim_start_matches(token::is_space);
        // That many may be a row of blank cells.
        let has_tabs =
            matches!(line[..line.len() - start.len()].matches('\t').count(), 3..=7 | 15..=19);
        let is_word = |c: char| c == '#' || !c.is_ascii_digit() && !"[({\"'.-_".contains(c);
        // Markdown puts a rule below its header, however short the dashes.
        let is_above = |header: &Header| header.line + 1 == place.line && header.shape.has_borders;
        let is_dashes = || line.contains('-') && line.chars().all(|c| "|-: ".contains(c));
        Ok(match start.as_bytes() {
            [] | [b'#', b' ', ..] if has_tabs && !self.brackets.are_open() => None,
            [] => Some(Gap::Blank),
            [b'/', b'/', ..] | [b'#'] | [b'#', b' ', ..] => Some(Gap::Comment),
            [b'#', next, ..] => match (self.rows(line, place), self.is_text(line, false)) {
                (Ok(_), _) if next.is_ascii_digit() && !self.is_numbered => Err(LABEL_OR_COMMENT)?,
                (Err(why), false)
                    if why.contains("found \"#") && start[1..].starts_with(is_word) =>
                {
                    Err(why)?
                }
                // `#,a,b,c,d` is a header.
                (_, is_text) => (!is_text || !b",;|\t".contains(next)).then_some(Gap::Comment),
            },
            _ if self.brackets.are_open() => None,
            _ if self.header.as_ref().is_some_and(is_above) && is_dashes() => Some(Gap::Rule),
            _ => text::is_rule(line, self.shape).then_some(Gap::Rule),
        })
    }

    /// The line without its label and its comment.
    pub fn rows(&self, line: &str, place: Place) -> Result<Reading, String> {
        let takes_labels = self.options.columns.is_none() && !line.trim_start().starts_with("{\"");
        let is_something = |(rows, after, _): &Reading| {
            !rows.is_empty() || after.are_open() || self.brackets.are_open()
        };
        let read = |text: &str| {
            self.rows_of(text, place, false).or_else(|message| {
                let rests =
                    text::after_labels(text, self.options.exponents).filter(|_| takes_labels);
                let mut readings: Vec<_> =
                    rests.map(|rest| self.rows_of(rest, place, true)).collect();
                readings.retain(|reading| reading.as_ref().map_or(true, is_something));
                let best = readings.iter().find(|reading| reading.is_ok()).or(readings.last());
                best.cloned().unwrap_or(Err(message))
            })
        };
        // In `2,0,2,#N/A` a comment would leave the last cell silently empty.
        let ends_in_cell = |Row { shape, starts, width, .. }: &Row| {
            shape.separator != '[' && !shape.has_borders && starts.1 + width >= shape.len
        };
        let uncommented = text::before_comments(line).find_map(|(text, may_be_field)| {
            read(text).ok().filter(|read| {
                is_something(read) && !(may_be_field && read.0.iter().any(ends_in_cell))
            })
        });
        uncommented.map_or_else(|| read(line), Ok)
    }

    fn rows_of(&self, text: &str, place: Place, has_label: bool) -> Result<Reading, String> {
        let mut brackets = self.brackets.clone();
        let mut rows = match self.row_of_table(text, place)? {
            Some(row) => vec![row],
            None => brackets.read(text, place)?,
        };
        if let ([row], true) = (&mut rows[..], has_label) {
            // `Score: 2048,,,` may be a title that a spreadsheet has padded.
            row.doubt = (place.row == 0 && token::words(text).len() < 2).then_some(Spelling::Blank);
        }
        Ok((rows, brackets, has_label))
    }

    /// The row, if `--columns`, the header or borders say where in the line it is.
    fn row_of_table(&self, text: &str, place: Place) -> Result<Option<Row>, String> {
        let (header, columns) =
            (self.header.as_ref().filter(|header| header.places_cells()), self.options.columns);
        if header.is_none() && columns.is_none() && !text.trim().starts_with(token::is_bar) {
            return Ok(None);
        }
        let fields @ Fields { all, shape, .. } = &Fields::of(text);
        let found = || counted(shape.len, "column");
        let placed = match (columns.map(|columns| columns.range()), self.shape) {
            (Some(cells), _) if shape.len < cells.end => {
                Err(format!("found {}, but --columns needs {}", found(), cells.end))?
            }
            (Some(_), Some(above)) if above.separator == shape.separator && above != *shape => {
                Err(format!("found {}, but the lines above have {}", found(), above.len))?
            }
            (None, _) => header.map_or(Ok(None), |header| header.cells_of(fields))?,
            (cells, _) => cells,
        };
        let is_boxed = shape.has_borders && shape.separator == '|' && !text.contains(['/', '[']);
        let Some(cells) = placed.or(is_boxed.then_some(0..shape.len)) else { return Ok(None) };
        let mut row = Row::new(&all[cells.clone()], *shape, place)?;
        (row.first, row.starts) =
            (row.first + cells.start, (row.starts.0 + cells.start, row.starts.1 + cells.start));
        // A spacer or a rule has no number in any column, and a rule inside borders is solid.
        let is_spaced =
            is_boxed && row.is_spelled_out && all[0].len() == 1 && text.trim().contains(' ');
        let has_number = all.iter().any(|field| cell::whole_number(field).is_some());
        Ok(Some(Row { doubt: row.doubt.filter(|_| !has_number && !is_spaced), ..row }))
    }

    /// For a line that is not read as rows: whether it is text, and no row of this table gone wrong.
    pub fn is_text(&self, line: &str, spells_empties: bool) -> bool {
        let Options { columns, exponents, .. } = self.options;
        let rest = text::after_labels(line, exponents).last().filter(|_| columns.is_none());
        let fields = Fields::of(rest.unwrap_or(line));
        let (shape, cells) = (fields.shape, fields.picked(columns));
        let is_cell =
            |field: &&str| cell::is_cell(field, exponents) || cell::whole_number(field).is_some();
        let mut filled = cells.iter().copied().filter(|field| !field.is_empty());
        let (has_cell, has_blanks) =
            (filled.clone().any(|field| is_cell(&field)), shape.len > 3 && cells.contains(&""));

        // No other row would miss a whole board, so there a line of any length is a row.
        let is_in_boards = rest.is_none()
            && self
                .shape
                .is_some_and(|above| above.separator == shape.separator && above.len >= 16);
        let is_alike = self.shape == Some(shape) && !fields.line.contains('[');
        let is_row = match has_cell {
            true => is_in_boards || columns.is_some() || is_alike || shape.len >= 15,
            false => is_in_boards && has_blanks && Header::of(0, &fields, columns).is_none(),
        };
        let is_title = |first: &str| match has_cell {
            true => spells_empties && is_alike && shape.len < 15,
            false => spells_empties || first.contains(' '),
        };
        let is_padded =
            has_blanks && filled.next().is_some_and(|first| !is_cell(&first) && is_title(first));
        (!is_row || is_padded || shape.separator == ' ') && text::is_text(line, exponents)
    }
}
