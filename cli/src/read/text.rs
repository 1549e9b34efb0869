//! The one rule for text. Text is skipped unless it could hide a board or a piece of one:
//!
//! 1. It has room for a board: three runs of four fields, each with at most one distinct word.
//! 2. A line of it has three cells in a row, a tile or `0` among them.
//! 3. A line of it has no word, and is no label.

use super::{cell::is_cell, comment::Comment};
use crate::fault::{Fault, quoted};

pub const BRACKETS: [char; 6] = ['[', ']', '(', ')', '{', '}'];
pub const BARS: [char; 4] = ['|', '│', '┃', '║'];
const RUNS_IN_A_BOARD: usize = 3;

/// The text between two boards, or the remarks of one.
#[derive(Default)]
pub struct Stretch {
    runs: usize,
    /// The number and text of the first line with a run.
    first: Option<(u64, String)>,
}

impl Stretch {
    pub fn is_empty(&self) -> bool {
        self.runs == 0
    }

    /// A whole line of text: all three rules.
    pub fn add_line(&mut self, line: u64, text: &str, exponents: bool) -> Result<(), Refusal> {
        let fields = fields(text);
        check_cells(line, text, &fields, exponents)?;
        if !is_label(text) && !fields.iter().any(|field| is_word(field)) {
            return Err(Refusal::new(line, text, Has::NoWord));
        }
        self.add_room(line, text, &fields)
    }

    /// A label or a remark, which shares its line with cells: the first two rules.
    pub fn add_aside(&mut self, line: u64, text: &str, exponents: bool) -> Result<(), Refusal> {
        let fields = fields(text);
        check_cells(line, text, &fields, exponents)?;
        self.add_room(line, text, &fields)
    }

    /// A header with no table below it, whose names may be letters or numbers: the first rule.
    pub fn add_names(&mut self, line: u64, text: &str) -> Result<(), Refusal> {
        self.add_room(line, text, &fields(text))
    }

    fn add_room(&mut self, line: u64, text: &str, fields: &[&str]) -> Result<(), Refusal> {
        self.runs += count_runs(fields);
        if self.runs == 0 {
            return Ok(());
        }
        let (first_line, first_text) = self.first.get_or_insert_with(|| (line, text.into()));
        if self.runs < RUNS_IN_A_BOARD {
            return Ok(());
        }
        Err(Refusal::new(*first_line, first_text, Has::Room))
    }
}

/// Text that may not be skipped.
pub struct Refusal {
    pub line: u64,
    pub text: String,
    pub has: Has,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Has {
    Room,
    ThreeCells,
    NoWord,
}

impl Refusal {
    fn new(line: u64, text: &str, has: Has) -> Refusal {
        Refusal { line, text: text.into(), has }
    }

    fn what(&self) -> &str {
        ["room for a board", "three cells in a row", "no word"][self.has as usize]
    }

    /// `field` is what keeps it from being a row.
    pub fn naming(self, field: &str) -> Fault {
        let message =
            format!("found {}, which is no cell, in text with {}", quoted(field), self.what());
        Fault::new(self.line, message).or_text()
    }
}

impl From<Refusal> for Fault {
    fn from(refusal: Refusal) -> Fault {
        let message = match Comment::of(&refusal.text) {
            Some(_) => format!("this has {}, and no space to make it a comment", refusal.what()),
            None => format!("text with {} is not skipped", refusal.what()),
        };
        Fault::new(refusal.line, message).or_text()
    }
}

fn check_cells(line: u64, text: &str, fields: &[&str], exponents: bool) -> Result<(), Refusal> {
    let has_a_number = |cells: &[&str]| cells.iter().any(|cell| starts_with_digit(cell));
    let mut runs = fields.split(|field| !is_cell(field, exponents));
    match runs.any(|cells| cells.len() >= 3 && has_a_number(cells)) {
        true => Err(Refusal::new(line, text, Has::ThreeCells)),
        false => Ok(()),
    }
}

/// How many runs of four fields, one after another, could be rows.
fn count_runs(mut fields: &[&str]) -> usize {
    let mut runs = 0;
    while let Some(four) = fields.get(..4) {
        let is_run = has_at_most_one_word(four);
        runs += usize::from(is_run);
        fields = &fields[if is_run { 4 } else { 1 }..];
    }
    runs
}

/// However often that word is repeated.
pub fn has_at_most_one_word(fields: &[&str]) -> bool {
    let mut words = fields.iter().filter(|field| is_word(field));
    let first = words.next();
    words.all(|word| Some(word) == first)
}

/// A word starts with two letters, perhaps after signs, and is no spelling of an empty cell.
pub fn is_word(field: &str) -> bool {
    let mut parts = field.split(|c: char| !c.is_alphanumeric());
    let starts_with_letters =
        |part: &str| part.chars().take(2).filter(|c| c.is_alphabetic()).count() == 2;
    parts.any(starts_with_letters) && !is_cell(field, false)
}

pub fn is_label(text: &str) -> bool {
    text.trim_end().ends_with([':', '='])
}

pub fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
}

/// The text split at whatever can stand between cells. A blank field counts, unless it only pads
/// the end of its line.
pub fn fields(text: &str) -> Vec<&str> {
    let is_mark = |c: char| matches!(c, ',' | ';') || BARS.contains(&c);
    let text = text.trim_end_matches(|c: char| c.is_whitespace() || is_mark(c));
    let text = text.trim_start().strip_prefix(BARS).unwrap_or(text);
    // Beside other separators, or only at the start of a line, tabs are spaces.
    let tabs_separate = !text.contains(is_mark) && text.trim_start().contains('\t');
    let is_space = |c: char| c.is_whitespace() || c == '/' || BRACKETS.contains(&c);

    let mut fields = Vec::new();
    let mut add = |piece| {
        // Quotes may hold the padding of one cell, as in `' '`.
        let inside = unquoted(piece);
        let piece = if inside.contains(['"', '\'']) { piece } else { inside };
        let before = fields.len();
        fields.extend(str::split(piece, is_space).filter(|part| !part.is_empty()).map(unquoted));
        if fields.len() == before && piece.trim().is_empty() {
            fields.push("");
        }
    };
    let mut start = 0;
    for (at, mark) in text.match_indices(|c| is_mark(c) || tabs_separate && c == '\t') {
        if !groups_digits(text, at) {
            add(&text[start..at]);
            start = at + mark.len();
        }
    }
    add(&text[start..]);
    fields
}

/// Whether the comma at this place is that of `2,048`, where no cell could start.
fn groups_digits(text: &str, at: usize) -> bool {
    let is_group = matches!(text.as_bytes()[at..], [b',', b'0', b'0'..=b'9', b'0'..=b'9', ..]);
    is_group && text[..at].ends_with(|c: char| c.is_ascii_digit())
}

/// The field without the spaces, or a pair of quotes, around it.
#[inline]
pub fn unquoted(field: &str) -> &str {
    let field = field.trim_ascii();
    let field = if field.is_ascii() { field } else { field.trim() };
    match field.as_bytes() {
        [b'"', .., b'"'] | [b'\'', .., b'\''] => field[1..field.len() - 1].trim(),
        _ => field,
    }
}

/// The start or the end of a block of code in Markdown.
pub fn is_fence(line: &str) -> bool {
    let line = line.trim();
    let language = line.trim_start_matches(['`', '~']);
    // Cells may follow on the same line, where the name of a language would stand.
    line.len() - language.len() >= 3 && !language.contains('`') && fields(language).len() < 4
}
