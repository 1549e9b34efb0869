//! What the lines so far have shown of the table, and the reading of a row by its columns.

use super::header::Header;
use super::label;
use super::row::{Place, Row};
use crate::stream::fault::{Fault, Kind, counted};
use crate::stream::read::text::fields::{Fields, Shape};
use crate::stream::read::text::token::is_bar;
use crate::stream::read::{Columns, cell};
use std::ops::Range;

#[derive(Clone, Default)]
pub struct Table {
    pub header: Option<Header>,
    /// The shape of the header or of the last sure row, whichever came later.
    pub shape: Option<Shape>,
    /// The shape of the last sure row, while a line of strokes may still be its table's rule.
    pub ruled_shape: Option<Shape>,
    /// Whether the last row began with a digit. Then `#2` starts one that was commented out.
    pub is_numbered: bool,
}

impl Table {
    pub fn set_header(&mut self, header: Header) {
        self.shape = Some(header.shape).filter(|_| !header.may_lack_a_field());
        self.header = Some(header);
    }

    /// A blank line or text has come. Below it, `- - - -` may start a board in another style.
    pub fn end_board(&mut self) {
        self.ruled_shape.take_if(|shape| !shape.has_borders);
    }

    /// The header, if it says more about a row's columns than the row does.
    pub fn placing_header(&self) -> Option<&Header> {
        self.header.as_ref().filter(|header| header.places_cells())
    }

    /// Whether a line of this shape may belong to a table with a whole board on each line.
    pub fn has_whole_boards_like(&self, shape: Shape) -> bool {
        self.shape.is_some_and(|own| own.separator == shape.separator && own.len >= 16)
    }

    /// The row, if `--columns`, the header or borders say where in the line it is.
    pub fn row(
        &self,
        text: &str,
        columns: Option<Columns>,
        place: Place,
    ) -> Result<Option<Row>, Fault> {
        let may_be_boxed = text.trim().starts_with(is_bar);
        if self.placing_header().is_none() && columns.is_none() && !may_be_boxed {
            return Ok(None);
        }
        let fields = Fields::of(text);
        let (all, shape) = (&fields.all, fields.shape);
        let is_boxed = shape.has_borders && shape.separator == '|' && !text.contains(['/', '[']);
        let cells = match self.cells_of(place.line, &fields, columns)? {
            Some(cells) => cells,
            None if is_boxed => 0..shape.len,
            None => return Ok(None),
        };
        let mut row = Row::new(&all[cells.clone()], shape, place)?;
        row.shift(cells.start);
        if cells.start == 1 && row.width == 4 && columns.is_none() {
            row.meaning = label::meaning(all[0]);
        }

        // A spacer or a rule has no number in any column, and a rule inside borders is solid.
        let has_a_number = all.iter().any(|field| cell::whole_number(field).is_some());
        let has_spaced_strokes =
            is_boxed && row.is_spelled_out && all[0].len() == 1 && text.trim().contains(' ');
        if has_a_number || has_spaced_strokes {
            row.doubt = None;
        }
        Ok(Some(row))
    }

    /// Which of the line's fields are the cells, by `--columns` or by the header.
    pub fn cells_of(
        &self,
        line: u64,
        fields: &Fields,
        columns: Option<Columns>,
    ) -> Result<Option<Range<usize>>, Fault> {
        let Some(cells) = columns.map(Columns::range) else {
            return self.placing_header().map_or(Ok(None), |header| header.cells_of(line, fields));
        };
        let shape = fields.shape;
        let differs = |above: &Shape| above.separator == shape.separator && *above != shape;
        let expected = if shape.len < cells.end {
            format!("--columns needs {}", cells.end)
        } else if let Some(above) = self.shape.filter(differs) {
            format!("the lines above have {}", above.len)
        } else {
            return Ok(Some(cells));
        };
        let message = format!("found {}, but {expected}", counted(shape.len, "column"));
        Err(Fault::of_kind(line, Kind::Layout, message))
    }
}
