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

/// The lines with digits that were passed over after the first board. A board could hide there.
#[derive(Clone, Copy, Debug, Default)]
pub struct Skipped {
    lines: u64,
    first: u64,
}

impl Skipped {
    pub fn count(&mut self, line: u64, text: &str, is_after_a_board: bool) {
        if is_after_a_board && text.contains(|c: char| c.is_ascii_digit()) {
            self.first = if self.lines == 0 { line } else { self.first };
            self.lines += 1;
        }
    }

    pub fn note(self) -> Option<String> {
        let Skipped { lines, first } = self;
        let lines = counted(usize::try_from(lines).unwrap_or(usize::MAX), "line");
        (first > 0).then(|| format!("skipped {lines} with digits, the first at line {first}"))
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
