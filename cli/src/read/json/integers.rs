//! The fast path for the JSON that programs write: a board of plain integers, alone or in a record.
//!
//! It gives up on anything else, right or wrong, and leaves that to serde_json. It exists because
//! tiles vary in length at random, which costs a general parser a mispredicted branch for each.
//! It makes the command about 10 times as fast on such input.

use super::extent::skip_space;
use crate::read::{Options, cell};
use tilt2048::Direction;

pub struct ScannedBoard {
    pub cells: [u8; 16],
    /// `Some` for a record, and `None` for a bare board.
    pub dir: Option<Direction>,
    /// The length of the text.
    pub len: usize,
}

pub fn parse(text: &[u8], options: &Options) -> Option<ScannedBoard> {
    let mut scanner = Scanner { rest: text, options };
    let (cells, dir) = match scanner.take(b"{") {
        Some(()) => scanner.record().map(|(cells, dir)| (cells, Some(dir)))?,
        None => (scanner.board()?, None),
    };
    Some(ScannedBoard { cells, dir, len: text.len() - scanner.rest.len() })
}

struct Scanner<'a> {
    rest: &'a [u8],
    options: &'a Options,
}

impl Scanner<'_> {
    #[inline(always)]
    fn take(&mut self, token: &[u8]) -> Option<()> {
        self.rest = skip_space(self.rest);
        self.rest = self.rest.strip_prefix(token)?;
        Some(())
    }

    fn record(&mut self) -> Option<([u8; 16], Direction)> {
        let (mut cells, mut dir) = (None, None);
        for end in [b",", b"}"] {
            if self.take(b"\"board\"").is_some() {
                self.take(b":")?;
                cells = Some(self.board()?);
            } else {
                self.take(b"\"dir\"")?;
                self.take(b":")?;
                dir = Some(self.direction()?);
            }
            self.take(end)?;
        }
        cells.zip(dir)
    }

    fn board(&mut self) -> Option<[u8; 16]> {
        self.take(b"[")?;
        let is_matrix = self.take(b"[").is_some();
        let mut cells = [0; 16];
        for (index, cell) in cells.iter_mut().enumerate() {
            *cell = self.cell()?;
            let ends_row = is_matrix && index % 4 == 3;
            if ends_row {
                self.take(b"]")?;
            }
            self.take(if index == 15 { b"]" } else { b"," })?;
            if ends_row && index < 15 {
                self.take(b"[")?;
            }
        }
        Some(cells)
    }

    /// A plain number, or `null`.
    #[inline(always)]
    fn cell(&mut self) -> Option<u8> {
        self.rest = skip_space(self.rest);
        let Some((number, len)) = cell::leading_number(self.rest) else {
            return self.take(b"null").map(|()| 0);
        };
        self.rest = &self.rest[len..];
        cell::exponent(number, self.options.exponents)
    }

    /// A string with no escape in it, or a number, that names a direction.
    fn direction(&mut self) -> Option<Direction> {
        let is_quoted = self.take(b"\"").is_some();
        let len = match is_quoted {
            true => self.rest.iter().position(|byte| !byte.is_ascii_alphanumeric())?,
            false => cell::leading_number(self.rest)?.1,
        };
        let (name, rest) = self.rest.split_at(len);
        self.rest = if is_quoted { rest.strip_prefix(b"\"")? } else { rest };
        self.options.dir_names.find(str::from_utf8(name).ok()?)
    }
}
