//! What is wrong with the input, and where.

use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// Counted from 1.
    pub line: u64,
    /// Whether a board has too many or too few rows. No code reads a message's words.
    pub is_row_count: bool,
    pub message: String,
}

impl Fault {
    pub fn new(line: u64, message: impl fmt::Display) -> Fault {
        Fault { line, is_row_count: false, message: message.to_string() }
    }

    pub fn of_row_count(line: u64, message: impl fmt::Display) -> Fault {
        Fault { is_row_count: true, ..Fault::new(line, message) }
    }

    /// Names the cell with this index on its board. Messages count from 1, as editors do.
    pub fn in_cell(self, index: usize) -> Fault {
        let (row, cell) = (index / 4 % 4 + 1, index % 4 + 1);
        Fault { message: format!("row {row}, cell {cell}: {}", self.message), ..self }
    }

    /// Adds a hint or a likely reason, if there is one.
    pub fn with_note(mut self, note: Option<impl fmt::Display>) -> Fault {
        if let Some(note) = note {
            self.message = format!("{}; {note}", self.message);
        }
        self
    }

    /// `text` is neither a board nor one of the few other things that `--strict` takes.
    pub fn not_strict(line: u64, text: &str) -> Fault {
        let message = format!(
            "found {}, but --strict takes only boards, blank lines, rules, comments and a \
             table's header",
            quoted(text.trim())
        );
        Fault::new(line, message)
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

/// An argument for a message that does its own quoting: on one line, and cut short.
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
