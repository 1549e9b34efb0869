//! A place in the input, which counts lines. LF, CRLF and CR each end one.

use crate::stream::fault::{Fault, Kind};
use std::borrow::Cow;

/// The most text that one board may take. It bounds the memory that any input can need.
pub const MAX_TEXT: usize = 1 << 20;

pub fn check_size(line: u64, len: usize) -> Result<(), Fault> {
    if len <= MAX_TEXT {
        return Ok(());
    }
    let message = "over 1 MiB of text for one board or line: expected its end before that";
    Err(Fault::of_kind(line, Kind::TooLong, message))
}

#[derive(Clone, Copy)]
pub struct Position {
    pub line: u64,
    /// The bytes before this place.
    pub offset: u64,
    after_cr: bool,
}

impl Position {
    pub const START: Position = Position { line: 1, offset: 0, after_cr: false };

    pub fn after(mut self, bytes: &[u8]) -> Position {
        self.offset += bytes.len() as u64;
        for &byte in bytes {
            self.line += u64::from(byte == b'\r' || byte == b'\n' && !self.after_cr);
            self.after_cr = byte == b'\r';
        }
        self
    }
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

    /// The next whole line and its number. Bytes that are not UTF-8 become U+FFFD, which is no
    /// cell, so they pass only in a comment or a title.
    pub fn next_line(&mut self) -> Result<Option<(u64, Cow<'a, str>)>, Fault> {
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
        let (text, rest) = self.rest.split_at(len);
        let line = (
            self.line(),
            str::from_utf8(text).map_or_else(|_| String::from_utf8_lossy(text), Cow::from),
        );
        self.position.offset += len as u64;
        self.position.after_cr &= len == 0;
        self.rest = rest;
        self.advance(rest.len().min(1));
        Ok(Some(line))
    }
}
