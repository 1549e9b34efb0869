//! One row's cells, or a whole board's on one line, from its fields.

use super::table::Shape;
use crate::stream::fault::{Fault, counted};
use crate::stream::read::cell;

/// A way to write an empty cell, or a line that may be no row. Each is one bit of a set.
#[derive(Clone, Copy, PartialEq)]
pub enum Spelling {
    Blank = 1,
    Dash = 2,
    Underscore = 4,
    /// `0`, `.` or a word, with which no rule or padding is drawn.
    Unmistakable = 8,
    /// Not an empty cell: `0,1,2,3`, which is a header or a row of exponents.
    Counting = 16,
}

/// Where a row stands, for messages, and whether its cells are exponents.
#[derive(Clone, Copy)]
pub struct Place {
    pub line: u64,
    pub row: usize,
    pub exponents: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Row {
    pub line: u64,
    pub shape: Shape,
    /// 4 or 16.
    pub width: usize,
    /// From the first field that is not blank, which is number `first`.
    pub exponents: [u8; 16],
    pub first: usize,
    /// The first and the last field where the cells could start. Any others are blank margins.
    pub starts: (usize, usize),
    /// Whether it has a word for each cell, and no index, so that blank fields may only align them.
    pub is_spelled_out: bool,
    /// The ways in which it writes its empty cells.
    pub spellings: u8,
    /// If it may be no row at all, how it is written.
    pub doubt: Option<Spelling>,
    /// The number in its first field, if it has a field to spare.
    pub possible_index: Option<u8>,
}

impl Row {
    pub fn new(fields: &[&str], shape: Shape, place: Place) -> Result<Row, String> {
        let Place { line, row: number, exponents } = place;
        let (len, width) = (fields.len(), if fields.len() < 16 { 4 } else { 16 });
        let first = fields.iter().position(|field| !field.is_empty()).unwrap_or(len);
        let end = fields.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1);
        let starts = (end.saturating_sub(width), first.min(len.saturating_sub(width)));
        let words = fields.iter().filter(|field| !field.is_empty()).count();
        if words != width && (starts.0 > starts.1 || !(width..=width + 4).contains(&len)) {
            let (row, found) = (number % 4 + 1, counted(len, "cell"));
            return Err(format!("row {row}: found {found}, expected 4 in a row or 16 on one line"));
        }

        let mut row = Row { line, shape, width, first, starts, ..Row::default() };
        row.is_spelled_out = words == width && shape.len == len;
        row.possible_index = (len > width).then(|| fields[0].parse().ok()).flatten();
        // A blank that may be a margin says nothing about cells.
        if words < width && (starts.1..starts.0 + width).any(|at| fields[at].is_empty()) {
            row.spellings = Spelling::Blank as u8;
        }
        let cells =
            fields[first.min(end)..end].iter().filter(|field| words < width || !field.is_empty());
        for (at, text) in cells.enumerate() {
            let index = (4 * number + at + first.saturating_sub(starts.0)) % 16;
            let fault = |message| Fault::in_cell(line, index, message).message;
            row.exponents[at] = cell::parse(text, exponents).map_err(fault)?;
            row.spellings |= match text.as_bytes() {
                [b'-'] => Spelling::Dash as u8,
                [b'_', ..] => Spelling::Underscore as u8,
                [_, ..] if row.exponents[at] == 0 => Spelling::Unmistakable as u8,
                _ => 0,
            };
        }
        let is_only = |&mark: &Spelling| row.is_empty() && row.spellings == mark as u8;
        let strokes = [Spelling::Dash, Spelling::Underscore].into_iter().find(is_only);
        row.doubt = if words == 0 { Some(Spelling::Blank) } else { strokes };
        Ok(row)
    }

    /// The row, if the line is just four tiles and spaces or single commas, as programs write them.
    /// This shortcut makes the command over twice as fast on such input.
    #[inline]
    pub fn of_plain_numbers(text: &str, line: u64, are_exponents: bool) -> Option<Row> {
        let (mut exponents, mut rest, mut separator) = ([0; 16], text.as_bytes(), b' ');
        for (at, cell) in exponents[..4].iter_mut().enumerate() {
            let start = rest.iter().position(|&byte| byte != b' ')?;
            let (mut number, mut len) = (0, start);
            while let Some(digit @ b'0'..=b'9') = rest.get(len).filter(|_| len < start + 10) {
                (number, len) = (10 * number + u64::from(digit - b'0'), len + 1);
            }
            *cell = cell::exponent(number, are_exponents).filter(|_| len > start)?;
            (rest, separator) = match rest[len..] {
                [next @ (b' ' | b','), ..] if at < 3 => (&rest[len + 1..], separator.max(next)),
                [] if at == 3 => (rest, separator),
                _ => return None,
            };
        }
        let shape = Shape { separator: separator.into(), has_borders: false, len: 4 };
        let spellings = Spelling::Unmistakable as u8 * u8::from(exponents[..4].contains(&0));
        let row = Row { line, shape, width: 4, exponents, spellings, ..Row::default() };
        Some(Row { is_spelled_out: true, ..row })
    }

    pub fn is_empty(&self) -> bool {
        self.exponents == [0; 16]
    }
}
