//! One row's cells, or a whole board's on one line.

use super::fields::{Shape, width_for};
use crate::read::{Move, cell};

/// The most fields that a row may have, with its blank margins.
pub const MOST_FIELDS: usize = u32::BITS as usize;

/// A set of ways to write an empty cell.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Spellings(u8);

impl Spellings {
    pub const NONE: Spellings = Spellings(0);
    pub const BLANK: Spellings = Spellings(1);
    const DASH: Spellings = Spellings(2);
    const UNDERSCORE: Spellings = Spellings(4);
    /// `0`, `.` or a word, with which nobody draws a rule or pads a table.
    pub const UNMISTAKABLE: Spellings = Spellings(8);

    fn of_empty_cell(text: &str) -> Spellings {
        match text.as_bytes() {
            [b'-'] => Spellings::DASH,
            [b'_', ..] => Spellings::UNDERSCORE,
            _ => Spellings::UNMISTAKABLE,
        }
    }

    pub fn add(&mut self, other: Spellings) {
        self.0 |= other.0;
    }

    pub fn has(self, other: Spellings) -> bool {
        self.0 & other.0 == other.0
    }

    pub fn meets(self, other: Spellings) -> bool {
        self.0 & other.0 != 0
    }

    /// Whether empty cells are written out, as `0` or `-`.
    pub fn has_visible_one(self) -> bool {
        self.0 & !Spellings::BLANK.0 != 0
    }
}

/// Why a line that reads as a row may be none.
#[derive(Clone, Copy, PartialEq)]
pub enum Doubt {
    /// `,,,` or `- - - -` may be spacing or a rule.
    Spacing,
    /// Among exponents, `0,1,2,3` may be a header.
    Header,
}

#[derive(Clone)]
pub struct Row {
    pub line: u64,
    /// That of the whole line.
    pub shape: Shape,
    /// The number of cells: 4 or 16.
    pub width: usize,
    /// The number of fields here: the cells, and any blank ones that may be margins.
    pub len: usize,
    /// One for each of those fields.
    pub exponents: [u8; MOST_FIELDS],
    /// A bit for each that is not blank.
    pub filled: u32,
    pub spellings: Spellings,
    pub doubt: Option<Doubt>,
    /// The [`stem`](super::marks::stem) of its label.
    pub label: String,
    pub dir: Move,
}

impl Row {
    /// `fields` are all of the line's, or the part that is known to hold the cells.
    pub fn new(line: u64, shape: Shape, fields: &[&str], are_exponents: bool) -> Option<Row> {
        const MOST_MARGINS: usize = 4;
        let (len, width) = (fields.len(), width_for(fields.len()));
        if len < width || len > MOST_FIELDS {
            return None;
        }
        let mut row = Row { len, ..Row::blank(line, shape, width) };
        for (at, field) in fields.iter().enumerate().filter(|(_, field)| !field.is_empty()) {
            row.exponents[at] = cell::exponent_of(field, are_exponents)?;
            row.filled |= 1 << at;
            if row.exponents[at] == 0 {
                row.spellings.add(Spellings::of_empty_cell(field));
            }
        }
        let count = row.filled.count_ones() as usize;
        if count < width {
            row.spellings.add(Spellings::BLANK);
        }
        let is_all_strokes = [Spellings::BLANK, Spellings::DASH, Spellings::UNDERSCORE];
        if row.exponents == [0; MOST_FIELDS] && is_all_strokes.contains(&row.spellings) {
            row.doubt = Some(Doubt::Spacing);
        }
        let fits =
            count == width || len <= width + MOST_MARGINS && windows(row.filled, len).count() > 0;
        fits.then_some(row)
    }

    pub fn blank(line: u64, shape: Shape, width: usize) -> Row {
        Row {
            line,
            shape,
            width,
            len: width,
            exponents: [0; MOST_FIELDS],
            filled: 0,
            spellings: Spellings::NONE,
            doubt: None,
            label: String::new(),
            dir: Move::Missing,
        }
    }

    pub fn has_blank_cells(&self) -> bool {
        self.spellings.has(Spellings::BLANK)
    }
}

/// Each set of neighbouring fields, out of `len`, that is as wide as a row and has all of `filled`.
pub fn windows(filled: u32, len: usize) -> impl Iterator<Item = u32> {
    let width = width_for(len);
    let all = (0..=len - width).map(move |start| ((1 << width) - 1) << start);
    all.filter(move |window| filled & !window == 0)
}
