//! One row's cells, or a whole board's on one line, from its fields.

use super::label::Meaning;
use crate::stream::fault::{Fault, counted, quoted};
use crate::stream::read::cell;
use crate::stream::read::text::fields::{Shape, count_filled, width_for};

/// How a line is written that may be a row, but may as well be something else.
#[derive(Clone, Copy, PartialEq)]
pub enum Doubt {
    /// `,,,`: or padding, or a spreadsheet's spacer.
    Blanks,
    /// `- - - -`: or a rule.
    Dashes,
    /// `_ _ _ _`: or a rule.
    Underscores,
    /// `0,1,2,3` among exponents: or a header.
    Counting,
}

/// A set of ways to write an empty cell.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Spellings(u8);

impl Spellings {
    pub const NONE: Spellings = Spellings(0);
    const BLANK: Spellings = Spellings(1);
    const DASH: Spellings = Spellings(2);
    const UNDERSCORE: Spellings = Spellings(4);
    /// `0`, `.` or a word, with which nobody draws a rule or pads a table.
    const UNMISTAKABLE: Spellings = Spellings(8);

    fn of_empty_cell(text: &str) -> Spellings {
        match text.as_bytes() {
            [] => Spellings::NONE,
            [b'-'] => Spellings::DASH,
            [b'_', ..] => Spellings::UNDERSCORE,
            _ => Spellings::UNMISTAKABLE,
        }
    }

    pub fn add(&mut self, other: Spellings) {
        self.0 |= other.0;
    }

    /// Whether it has the spelling that a doubtful line uses.
    pub fn covers(self, doubt: Doubt) -> bool {
        let spelling = match doubt {
            Doubt::Blanks => Spellings::BLANK,
            Doubt::Dashes => Spellings::DASH,
            Doubt::Underscores => Spellings::UNDERSCORE,
            Doubt::Counting => Spellings::NONE,
        };
        self.0 & spelling.0 != 0
    }

    /// Whether empty cells are written out, as `0` or `-`. Then a blank field is not a cell.
    pub fn has_visible_one(self) -> bool {
        self.0 & !Spellings::BLANK.0 != 0
    }
}

/// Where a row stands, for messages, and whether its cells are exponents.
#[derive(Clone, Copy)]
pub struct Place {
    pub line: u64,
    /// How many rows stand before it, from the start of a board.
    pub row: usize,
    pub exponents: bool,
}

/// Blank fields at a line's ends may be empty cells or margins: in `,2,4,8,` the cells start at
/// field 0 or at field 1. The board's other rows decide.
#[derive(Clone, Copy, Default)]
pub struct Row {
    pub line: u64,
    pub shape: Shape,
    /// The number of cells: 4 or 16.
    pub width: usize,
    /// From the field `first_filled` on.
    pub exponents: [u8; 16],
    pub first_filled: usize,
    /// The first and the last field at which the cells could start.
    pub earliest_start: usize,
    pub latest_start: usize,
    /// Whether it has a word for each cell, and no index, so that blank fields can only align them.
    pub is_spelled_out: bool,
    /// The ways in which it writes its empty cells.
    pub spellings: Spellings,
    pub doubt: Option<Doubt>,
    /// The number in its first field, if it has a field to spare.
    pub possible_index: Option<u8>,
    /// What its label says that it is, if not a row.
    pub meaning: Option<Meaning>,
}

impl Row {
    /// `fields` are all of the line's, or the part that is known to hold the cells.
    pub fn new(fields: &[&str], shape: Shape, place: Place) -> Result<Row, Fault> {
        const MOST_MARGINS: usize = 4;
        let (len, filled) = (fields.len(), count_filled(fields));
        let width = width_for(len);
        let first = fields.iter().position(|field| !field.is_empty()).unwrap_or(len);
        let end = fields.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1);
        let earliest_start = end.saturating_sub(width);
        let latest_start = first.min(len.saturating_sub(width));
        let fits_with_blanks =
            earliest_start <= latest_start && (width..=width + MOST_MARGINS).contains(&len);
        if filled != width && !fits_with_blanks {
            return Err(wrong_count(fields, place));
        }

        let mut row = Row {
            line: place.line,
            shape,
            width,
            first_filled: first,
            earliest_start,
            latest_start,
            is_spelled_out: filled == width && shape.len == len,
            possible_index: fields[0].parse().ok().filter(|_| len > width),
            ..Row::default()
        };
        let has_blank_cells = filled < width;
        // A blank that may be a margin says nothing about how cells are written.
        if has_blank_cells && fields[latest_start..earliest_start + width].contains(&"") {
            row.spellings = Spellings::BLANK;
        }
        let cells = fields[first.min(end)..end].iter().copied();
        row.read_cells(cells.filter(|field| has_blank_cells || !field.is_empty()), place)?;
        row.doubt = match row.spellings {
            _ if filled == 0 => Some(Doubt::Blanks),
            Spellings::DASH if row.is_empty() => Some(Doubt::Dashes),
            Spellings::UNDERSCORE if row.is_empty() => Some(Doubt::Underscores),
            _ => None,
        };
        Ok(row)
    }

    fn read_cells<'a>(
        &mut self,
        cells: impl Iterator<Item = &'a str>,
        place: Place,
    ) -> Result<(), Fault> {
        let first_cell = 4 * place.row + self.first_filled.saturating_sub(self.earliest_start);
        for (at, text) in cells.enumerate() {
            self.exponents[at] = cell::parse(text, place.line, place.exponents)
                .map_err(|fault| fault.in_cell((first_cell + at) % 16))?;
            if self.exponents[at] == 0 {
                self.spellings.add(Spellings::of_empty_cell(text));
            }
        }
        Ok(())
    }

    /// The row, if the line is just four tiles and spaces or single commas, as programs write them.
    /// This shortcut makes the command over twice as fast on such input.
    #[inline]
    pub fn of_plain_numbers(text: &str, line: u64, are_exponents: bool) -> Option<Row> {
        let (mut exponents, mut rest, mut has_commas) = ([0; 16], text.as_bytes(), false);
        for (at, cell) in exponents[..4].iter_mut().enumerate() {
            let number;
            (number, rest) = leading_number(rest)?;
            *cell = cell::exponent(number, are_exponents)?;
            match rest {
                [separator @ (b' ' | b','), after @ ..] if at < 3 => {
                    has_commas |= *separator == b',';
                    rest = after;
                }
                [] if at == 3 => {}
                _ => return None,
            }
        }
        let separator = if has_commas { ',' } else { ' ' };
        let has_a_zero = exponents[..4].contains(&0);
        Some(Row {
            line,
            shape: Shape { separator, has_borders: false, len: 4 },
            width: 4,
            exponents,
            is_spelled_out: true,
            spellings: if has_a_zero { Spellings::UNMISTAKABLE } else { Spellings::NONE },
            ..Row::default()
        })
    }

    /// For a row that was made of the fields from `start` on: counts its fields from the line's
    /// first.
    pub fn shift(&mut self, start: usize) {
        self.first_filled += start;
        self.earliest_start += start;
        self.latest_start += start;
    }

    pub fn is_empty(&self) -> bool {
        self.exponents == [0; 16]
    }

    /// How many of a board's rows it fills: 1 or 4.
    pub fn height(&self) -> usize {
        self.width / 4
    }
}

/// A number of up to ten digits after any spaces, and the text after it.
#[inline(always)]
fn leading_number(text: &[u8]) -> Option<(u64, &[u8])> {
    let start = text.iter().position(|&byte| byte != b' ')?;
    let (mut number, mut end) = (0, start);
    while let Some(digit @ b'0'..=b'9') = text.get(end).filter(|_| end < start + 10) {
        number = 10 * number + u64::from(digit - b'0');
        end += 1;
    }
    (end > start).then(|| (number, &text[end..]))
}

/// Names the first thing that is no cell. A count would only mislead while there is one.
fn wrong_count(fields: &[&str], place: Place) -> Fault {
    let Place { line, row, exponents } = place;
    if let Some(word) = fields.iter().find(|field| !cell::is_cell_or_number(field, exponents)) {
        return Fault { kind: None, ..cell::fault(word, line, exponents) };
    }
    let (row, found) = (row % 4 + 1, counted(fields.len(), "cell"));
    let message =
        format!("row {row}: found {found}, expected 4 in a row or 16 on one line: boards are 4x4");
    let bad_number = fields.iter().find(|field| !cell::is_cell(field, exponents));
    let unit = if exponents { "exponent" } else { "tile" };
    let note = bad_number.map(|number| format!("also, {} is no {unit}", quoted(number)));
    Fault::new(line, message).with_note(note)
}
