//! One row's cells, or a whole board's on one line, from its fields.

use crate::stream::fault::{Fault, counted};
use crate::stream::read::cell;
use std::ops::RangeInclusive;

const MAX_FIELDS: usize = 20;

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

#[derive(Clone, Copy)]
pub struct Row {
    pub line: u64,
    /// 4 or 16.
    pub width: usize,
    /// An exponent for each field, margins included.
    exponents: [u8; MAX_FIELDS],
    len: usize,
    /// A bit for each field that is not blank.
    filled: u32,
    /// The ways in which it writes its empty cells.
    pub spellings: u8,
    /// If it may be no row at all, how it is written.
    pub doubt: Option<Spelling>,
    pub has_borders: bool,
    /// The number in its first field, if it has a field to spare.
    pub possible_index: Option<u8>,
}

impl Row {
    /// `number` counts the rows before it, for messages.
    pub fn new(fields: &[&str], line: u64, number: usize, exponents: bool) -> Result<Row, String> {
        let (len, width) = (fields.len(), if fields.len() < 16 { 4 } else { 16 });
        let mut row = Row {
            line,
            width,
            exponents: [0; MAX_FIELDS],
            len,
            filled: 0,
            spellings: 0,
            doubt: None,
            has_borders: false,
            possible_index: fields
                .first()
                .filter(|_| len > width)
                .and_then(|first| first.parse().ok()),
        };
        for (at, field) in fields.iter().enumerate().take(MAX_FIELDS) {
            row.filled |= u32::from(!field.is_empty()) << at;
        }
        let has_margins = (width..=width + 4).contains(&len) && !row.starts().is_empty();
        if !has_margins && row.only_words().is_none() {
            let cure = match len {
                5..=15 => "; to pick some, add for example --columns 2-5",
                17.. => "; to pick some, add for example --columns 2-17",
                _ => "",
            };
            let found = counted(len, "cell");
            return Err(format!(
                "row {}: found {found}, expected 4 in a row or 16 on one line{cure}",
                number % 4 + 1
            ));
        }

        // A blank that may be a margin says nothing about cells.
        let (first, last) = row.starts().into_inner();
        let (sure_cells, mut has_tile) = (last..first + width, false);
        for (at, text) in fields.iter().enumerate() {
            let index = (4 * number + at.saturating_sub(first)) % 16;
            let fault = |message| Fault::in_cell(line, index, message).message;
            row.exponents[at] = cell::parse(text, exponents).map_err(fault)?;
            has_tile |= row.exponents[at] != 0;
            row.spellings |= match text.as_bytes() {
                [] if sure_cells.contains(&at) => Spelling::Blank as u8,
                [] => 0,
                [b'-'] => Spelling::Dash as u8,
                [b'_', ..] => Spelling::Underscore as u8,
                _ => Spelling::Unmistakable as u8 * u8::from(row.exponents[at] == 0),
            };
        }
        row.doubt = match row.spellings {
            _ if has_tile => None,
            _ if row.filled == 0 => Some(Spelling::Blank),
            bits => {
                [Spelling::Dash, Spelling::Underscore].into_iter().find(|&mark| bits == mark as u8)
            }
        };
        Ok(row)
    }

    /// The row, if the line is just four tiles and spaces or single commas, as programs write them.
    /// This shortcut makes the command over twice as fast on such input.
    #[inline]
    pub fn of_plain_numbers(text: &str, line: u64, exponents: bool) -> Option<Row> {
        let (mut cells, mut rest) = ([0; MAX_FIELDS], text.as_bytes());
        for (at, cell) in cells[..4].iter_mut().enumerate() {
            let start = rest.iter().position(|&byte| byte != b' ')?;
            let (mut number, mut len) = (0, start);
            while let Some(digit @ b'0'..=b'9') = rest.get(len).filter(|_| len < start + 10) {
                (number, len) = (10 * number + u64::from(digit - b'0'), len + 1);
            }
            *cell = cell::exponent(number, exponents).filter(|_| len > start)?;
            rest = match rest[len..] {
                [b' ' | b',', ..] if at < 3 => &rest[len + 1..],
                [] if at == 3 => &[],
                _ => return None,
            };
        }
        let spellings = Spelling::Unmistakable as u8 * u8::from(cells[..4].contains(&0));
        Some(Row {
            line,
            width: 4,
            exponents: cells,
            len: 4,
            filled: 0b1111,
            spellings,
            doubt: None,
            has_borders: false,
            possible_index: None,
        })
    }

    /// Each field where the cells could start. Any others are blank, as in a spreadsheet's margins.
    pub fn starts(&self) -> RangeInclusive<usize> {
        let (first, end) = (self.filled.trailing_zeros(), 32 - self.filled.leading_zeros());
        (end as usize).saturating_sub(self.width)
            ..=self.len.saturating_sub(self.width).min(first as usize)
    }

    pub fn cells_from(&self, start: usize) -> &[u8] {
        &self.exponents[start..][..self.width]
    }

    /// Its cells, if it spells out exactly four. Extra separators then only align them.
    pub fn only_words(&self) -> Option<[u8; 4]> {
        let mut words = (0..self.len)
            .filter(|at| self.filled >> (at % 32) & 1 != 0)
            .map(|at| self.exponents[at]);
        (self.width == 4 && self.filled.count_ones() == 4)
            .then(|| [(); 4].map(|()| words.next().unwrap_or(0)))
    }

    pub fn is_empty(&self) -> bool {
        self.exponents == [0; MAX_FIELDS]
    }
}
