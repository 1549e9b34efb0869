//! What is wrong with the input, and where.

use std::fmt;

#[derive(Debug, PartialEq, Eq)]
pub struct Fault {
    /// From 1.
    pub line: u64,
    pub message: String,
}

impl Fault {
    pub fn new(line: u64, message: impl fmt::Display) -> Fault {
        Fault { line, message: message.to_string() }
    }

    /// A fault in the cell with this index on its board. Messages count from 1, as editors do.
    pub fn in_cell(line: u64, index: usize, message: impl fmt::Display) -> Fault {
        Fault::new(line, format!("row {}, cell {}: {message}", index / 4 + 1, index % 4 + 1))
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

/// `text` with every control character but the line break escaped.
pub fn printable(text: &str) -> String {
    let escape = |c: char| match c.is_control() && c != '\n' {
        true => c.escape_default().to_string(),
        false => c.to_string(),
    };
    text.chars().map(escape).collect()
}
