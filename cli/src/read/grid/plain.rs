//! The shortcut for what programs write: plain numbers, split by spaces, commas or tabs.
//!
//! It gives up on anything else. It makes the command about five times as fast on such input.

use super::fields::{Separator, Shape};
use super::row::{MOST_FIELDS, Row, Spellings};
use crate::read::cell;

/// A line of 4 or 16 cells.
pub struct PlainLine {
    /// A byte for each, the last one lowest. Reading an array just after writing its bytes would
    /// stall the CPU.
    cells: u128,
    pub shape: Shape,
    /// The bytes before its line break.
    pub len: usize,
}

impl PlainLine {
    /// The line that `text` starts with. It needs a few more bytes of text after it.
    #[inline(always)]
    pub fn parse(text: &[u8], exponents: bool) -> Option<PlainLine> {
        let (mut cells, mut at) = (0, 0);
        let (mut count, mut commas, mut tabs) = (0, 0, 0);
        loop {
            at += leading_spaces(text.get(at..)?)?;
            let (number, len) = cell::leading_number(&text[at..])?;
            cells = cells << 8 | u128::from(cell::exponent(number, exponents)?);
            (at, count) = (at + len, count + 1);
            match text[at] {
                b' ' => {}
                b',' => commas += 1,
                b'\t' => tabs += 1,
                b'\n' | b'\r' => break,
                _ => return None,
            }
            at += 1;
        }
        let separator = match (commas, tabs) {
            _ if count != 4 && count != 16 => return None,
            (0, 0) => Separator::Spaces,
            (_, 0) if commas == count - 1 => Separator::Commas,
            (0, _) if tabs == count - 1 => Separator::Tabs,
            _ => return None,
        };
        Some(PlainLine { cells, shape: Shape { separator, len: count }, len: at })
    }

    /// The same for the inside of a list, which has no line break.
    pub fn of_list(inside: &str, exponents: bool) -> Option<PlainLine> {
        let mut padded = [b'\n'; 128];
        padded[..120].get_mut(..inside.len())?.copy_from_slice(inside.as_bytes());
        PlainLine::parse(&padded, exponents).filter(|plain| plain.len == inside.len())
    }

    #[inline]
    pub fn to_row(&self, line: u64) -> Row {
        let width = self.shape.len;
        let cells = (self.cells << (128 - 8 * width)).to_be_bytes();
        let mut exponents = [0; MOST_FIELDS];
        exponents[..16].copy_from_slice(&cells);
        let has_a_zero = cells[..width].contains(&0);
        let spellings = if has_a_zero { Spellings::UNMISTAKABLE } else { Spellings::NONE };
        Row {
            exponents,
            filled: (1 << width) - 1,
            spellings,
            ..Row::blank(line, self.shape, width)
        }
    }
}

/// The exponents and the length, if `text` starts with four lines of this shape and an empty one,
/// as the command itself writes a board. That gains another 1.4 times.
#[inline]
pub fn board(text: &[u8], shape: Shape, exponents: bool) -> Option<([u8; 16], usize)> {
    let (mut cells, mut at) = (0, 0);
    for _ in 0..4 {
        let line = PlainLine::parse(&text[at..], exponents)?;
        if line.shape != shape || text[at + line.len] != b'\n' {
            return None;
        }
        (cells, at) = (cells << 32 | line.cells, at + line.len + 1);
    }
    (shape.len == 4 && text.get(at) == Some(&b'\n')).then(|| (u128::to_be_bytes(cells), at + 1))
}

/// Up to eight, with no branch on how many.
#[inline(always)]
fn leading_spaces(text: &[u8]) -> Option<usize> {
    let others = u64::from_le_bytes(*text.first_chunk()?) ^ u64::from_le_bytes([b' '; 8]);
    Some(others.trailing_zeros() as usize / 8)
}
