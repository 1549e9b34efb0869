//! What is wrong with the input, and where.

use std::fmt;

/// The causes that code branches on. It never reads a message's words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    /// With the text that stands in the cell's place.
    BadCell(String),
    /// A board has too many or too few rows.
    RowCount,
    /// It is unclear which fields of a line are the cells, or what the rows stand for.
    Layout,
    /// A bracket closes, but no row's text opened one.
    UnopenedBracket,
    /// A board takes more text than the reader will hold.
    TooLong,
    NoBoard,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// Counted from 1.
    pub line: u64,
    pub kind: Option<Kind>,
    pub message: String,
}

impl Fault {
    pub fn new(line: u64, message: impl fmt::Display) -> Fault {
        Fault { line, kind: None, message: message.to_string() }
    }

    pub fn of_kind(line: u64, kind: Kind, message: impl fmt::Display) -> Fault {
        Fault { kind: Some(kind), ..Fault::new(line, message) }
    }

    /// Names the cell with this index on its board. Messages count from 1, as editors do.
    pub fn in_cell(self, index: usize) -> Fault {
        let (row, cell) = (index / 4 + 1, index % 4 + 1);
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

/// The lines with digits that were passed over after the first board. A board could hide there.
#[derive(Clone, Copy, Debug, Default)]
pub struct Skipped {
    lines: u64,
    first: u64,
}

impl Skipped {
    pub fn count(&mut self, line: u64, text: &str, is_after_a_board: bool) {
        if is_after_a_board && text.contains(|c: char| c.is_ascii_digit()) {
            if self.lines == 0 {
                self.first = line;
            }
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
