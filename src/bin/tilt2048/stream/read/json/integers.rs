//! The fast path for the JSON that programs write: a board of plain integers, alone or in a record.
//!
//! It gives up on anything else, right or wrong, and leaves that to serde_json. It exists because
//! tiles vary in length at random, which costs a general parser a mispredicted branch for each.
//! It makes the command about 10 times as fast on such input.

use super::extent::skip_space;
use crate::stream::read::cell;
use tilt2048::Direction;

pub struct ScannedBoard {
    pub cells: [u8; 16],
    /// `Some` for a record, and `None` for a bare board.
    pub dir: Option<Direction>,
    /// The length of the text.
    pub len: usize,
}

pub fn parse(text: &[u8], exponents: bool) -> Option<ScannedBoard> {
    let mut scanner = Scanner { rest: text, exponents };
    let (cells, dir) = match scanner.take(b"{") {
        Some(()) => scanner.record().map(|(cells, dir)| (cells, Some(dir)))?,
        None => (scanner.board()?, None),
    };
    Some(ScannedBoard { cells, dir, len: text.len() - scanner.rest.len() })
}

struct Scanner<'a> {
    rest: &'a [u8],
    exponents: bool,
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
                self.take(b"\"")?;
                let is_next = |dir: &Direction| self.rest.starts_with(dir.name().as_bytes());
                let found = Direction::ALL.into_iter().find(is_next)?;
                self.rest = self.rest[found.name().len()..].strip_prefix(b"\"")?;
                dir = Some(found);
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

    /// A number of up to 7 digits, read all at once, or `null`.
    #[inline(always)]
    fn cell(&mut self) -> Option<u8> {
        const BYTES: u64 = 0x0101_0101_0101_0101;
        self.rest = skip_space(self.rest);
        let digits = u64::from_le_bytes(*self.rest.first_chunk()?) ^ (BYTES * u64::from(b'0'));
        // Digits are now the bytes below 10: those that stay below 128 when 118 is added.
        let others = (digits | digits.wrapping_add(BYTES * 118)) & (BYTES * 128);
        let len = others.trailing_zeros() as usize / 8;
        if !(1..8).contains(&len) {
            return self.take(b"null").map(|()| 0);
        }
        // JSON allows no leading zero. One comparison, so that no branch depends on the length.
        if (digits & 0xFF) * 8 + 1 < len as u64 {
            return None;
        }
        self.rest = &self.rest[len..];

        let digits = digits << (64 - 8 * len);
        let pairs = (digits * 10 + (digits >> 8)) & 0x00FF_00FF_00FF_00FF;
        let fours = (pairs * 100 + (pairs >> 16)) & 0x0000_FFFF_0000_FFFF;
        cell::exponent((fours & 0xFFFF) * 10_000 + (fours >> 32), self.exponents)
    }
}
