//! A place in the input, which counts lines. LF, CRLF and CR each end one.

use super::Options;
use crate::fault::Fault;
use std::borrow::Cow;

/// The most text that one board may take. It bounds the memory that any input can need.
pub const MAX_TEXT: usize = 1 << 20;

pub fn check_size(line: u64, len: usize) -> Result<(), Fault> {
    if len <= MAX_TEXT {
        return Ok(());
    }
    let message = "over 1 MiB of text for one board or line: expected its end before that";
    Err(Fault::new(line, message))
}

#[derive(Clone, Copy)]
pub struct Position {
    pub line: u64,
    /// The bytes before this place.
    pub offset: u64,
    after_cr: bool,
    starts_a_line: bool,
}

impl Position {
    pub const START: Position =
        Position { line: 1, offset: 0, after_cr: false, starts_a_line: true };

    pub fn after(mut self, bytes: &[u8]) -> Position {
        self.offset += bytes.len() as u64;
        for &byte in bytes {
            self.line += u64::from(byte == b'\r' || byte == b'\n' && !self.after_cr);
            self.after_cr = byte == b'\r';
        }
        if let Some(last) = bytes.last() {
            self.starts_a_line = matches!(last, b'\n' | b'\r');
        }
        self
    }
}

pub struct Line<'a> {
    pub number: u64,
    pub text: Cow<'a, str>,
    /// Whether the input ends in this line, with no line break.
    pub may_be_cut: bool,
}

#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    /// What has arrived and is not yet read.
    pub rest: &'a [u8],
    pub position: Position,
    /// Whether nothing more will arrive.
    pub at_end: bool,
}

impl<'a> Cursor<'a> {
    pub fn line(&self) -> u64 {
        self.position.line
    }

    #[inline]
    pub fn advance(&mut self, len: usize) {
        self.position = self.position.after(&self.rest[..len]);
        self.rest = &self.rest[len..];
    }

    /// A line is complete at its CR, so the LF of a CRLF is left for later. So is the CRLF after it
    /// that Python's `csv` writes on Windows, which is no blank line.
    pub fn finish_line_break(&mut self) {
        match self.rest {
            [b'\n', ..] if self.position.after_cr => self.advance(1),
            [b'\r', b'\n', ..] if self.position.after_cr => self.advance(2),
            _ => {}
        }
    }

    /// The next whole line. Bytes that are not UTF-8 become U+FFFD, which is no
    /// cell, so they pass only in a comment or a title.
    pub fn next_line(&mut self) -> Result<Option<Line<'a>>, Fault> {
        self.finish_line_break();
        let len = match self.rest.iter().position(|byte| matches!(byte, b'\n' | b'\r')) {
            Some(0) if self.position.after_cr && self.rest == b"\r" && !self.at_end => {
                return Ok(None);
            }
            Some(len) => len,
            None if self.at_end && !self.rest.is_empty() => self.rest.len(),
            None => return Ok(None),
        };
        check_size(self.line(), len)?;
        let bytes = &self.rest[..len];
        let text = match str::from_utf8(bytes) {
            // Joined files keep their byte-order marks, and DOS ends a file with Ctrl-Z.
            Ok(text) => text.trim_matches(['\u{FEFF}', '\u{1A}']).into(),
            Err(_) => String::from_utf8_lossy(bytes),
        };
        let line = Line { number: self.line(), text, may_be_cut: len == self.rest.len() };
        self.pass_line(len);
        Ok(Some(line))
    }

    /// Moves past `len` bytes that have no line break, and the break after them.
    #[inline]
    pub fn pass_line(&mut self, len: usize) {
        self.position.offset += len as u64;
        self.position.after_cr &= len == 0;
        self.rest = &self.rest[len..];
        self.advance(self.rest.len().min(1));
    }

    /// Moves past `count` whole lines that end in LF, and have `len` bytes in all.
    #[inline]
    pub fn pass_lines(&mut self, count: u64, len: usize) {
        self.position.line += count - 1;
        self.pass_line(len - 1);
    }

    /// Moves past the lines that are blank or match `--skip`. False if the next has not all arrived.
    #[inline]
    pub fn pass_skipped_lines(&mut self, options: &Options) -> Result<bool, Fault> {
        while !options.skip.is_empty() && !self.rest.is_empty() {
            let has_begun = !self.position.starts_a_line;
            if has_begun && !self.rest[0].is_ascii_whitespace() {
                break;
            } else if has_begun {
                self.advance(1);
                continue;
            }
            let mut ahead = *self;
            let Some(line) = ahead.next_line()? else { return Ok(false) };
            if !line.text.trim_matches(' ').is_empty() && !options.skips(&line.text) {
                break;
            }
            *self = ahead;
        }
        Ok(true)
    }
}
