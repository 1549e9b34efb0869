//! What is wrong with the input, and where.

use std::{fmt, ops::Range};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// Counted from 1.
    pub line: u64,
    /// Whether a board has too many or too few rows. No code reads a message's words.
    pub is_row_count: bool,
    /// The cause, in one short line.
    pub message: String,
    pub cure: Cure,
}

/// What the reader knows of the way on. [`advice`](crate::advice) makes a line of help from it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cure {
    Unknown,
    /// The line may be no part of a board.
    Skip,
    /// The table has other columns too. Its header names these as cells, or else none.
    Columns(Range<usize>),
    /// A tile stands where an exponent should.
    NoExponents,
    Help(String),
}

impl Fault {
    pub fn new(line: u64, message: impl fmt::Display) -> Fault {
        Fault { line, is_row_count: false, message: message.to_string(), cure: Cure::Unknown }
    }

    pub fn of_row_count(line: u64, message: impl fmt::Display) -> Fault {
        Fault { is_row_count: true, ..Fault::new(line, message) }
    }

    /// Names the cell with this index on its board. Messages count from 1, as editors do.
    pub fn in_cell(self, index: usize) -> Fault {
        let (row, cell) = (index / 4 % 4 + 1, index % 4 + 1);
        Fault { message: format!("row {row}, cell {cell}: {}", self.message), ..self }
    }

    pub fn with_cure(self, cure: Cure) -> Fault {
        Fault { cure, ..self }
    }

    pub fn with_help(self, help: impl fmt::Display) -> Fault {
        self.with_cure(Cure::Help(help.to_string()))
    }

    /// The same, for a line that may be only text.
    pub fn or_text(self) -> Fault {
        if self.cure == Cure::Unknown { self.with_cure(Cure::Skip) } else { self }
    }

    /// The line has more than the few things that `--strict` takes.
    pub fn not_strict(line: u64) -> Fault {
        let message = "--strict takes only boards, blank lines, rules, comments and a header";
        Fault::new(line, message).or_text()
    }
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A piece of input for a message: quoted, escaped and cut short.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// An argument or a line for a message that does its own quoting: on one line, and cut short.
pub fn printable(text: &str) -> String {
    const LONGEST: usize = 200;
    let escaped = |c: char| match c {
        '\\' | '"' | '\'' => c.to_string(),
        _ => c.escape_debug().to_string(),
    };
    let mut chars = text.chars();
    let start: String = chars.by_ref().take(LONGEST).map(escaped).collect();
    if chars.next().is_some() { start + "..." } else { start }
}
