//! Refuses a record that is not JSON, such as a Python `dict`, rather than ignore its `dir`.

use super::label::{self, Meaning};
use crate::stream::fault::{Fault, quoted};
use tilt2048::Direction;

/// The keys that have come so far. A record may span lines.
#[derive(Default)]
pub struct RecordKeys {
    /// The command line's. A `dir` that agrees with it is not ignored.
    direction: Option<Direction>,
    has_board_key: bool,
    /// The fault of the first `dir` key that contradicts it.
    other_dir: Option<Fault>,
}

struct Key<'a> {
    is_quoted: bool,
    value: &'a str,
}

impl Key<'_> {
    /// The `UP` of `Direction.UP`, or else the whole value.
    fn name(&self) -> &str {
        let is_path = self.value.contains(['/', '\\']);
        self.value.rsplit(['.', ':']).next().filter(|_| !is_path).unwrap_or(self.value)
    }

    /// A direction or a number. Any other value may be a folder.
    fn may_be_a_move(&self) -> bool {
        let meaning = label::meaning_of_word(&self.name().to_lowercase());
        let is_number = self.value.parse().is_ok_and(f64::is_finite);
        is_number || matches!(meaning, Some(Meaning::Direction(_)))
    }
}

impl RecordKeys {
    pub fn new(direction: Option<Direction>) -> RecordKeys {
        RecordKeys { direction, ..RecordKeys::default() }
    }

    /// A bare `dir=up` is common in logs, so it counts only together with a `board` key.
    pub fn check(&mut self, line: u64, text: &str) -> Result<(), Fault> {
        if !text.contains([':', '=']) {
            return Ok(());
        }
        let has_board_key = keys(text, "board").next().is_some();
        self.has_board_key |= has_board_key;
        let agrees = |key: &Key| key.name().parse().is_ok_and(|dir| Some(dir) == self.direction);
        if let Some(key) = keys(text, "dir").find(|key| key.may_be_a_move() && !agrees(key)) {
            let message = format!(
                "found dir {} in a record that is not JSON: write the record as JSON, with double \
                 quotes, or remove its dir and give DIRECTION",
                quoted(key.value)
            );
            let fault = Fault::new(line, message);
            if key.is_quoted || has_board_key {
                return Err(fault);
            }
            // As in YAML, or in an object that is printed with one key on each line.
            if text.trim_start_matches([' ', '\t', '-', '{']).starts_with("dir") {
                self.other_dir.get_or_insert(fault);
            }
        }
        self.other_dir.take_if(|_| self.has_board_key).map_or(Ok(()), Err)
    }
}

/// Each `name`, perhaps in quotes, before `:`, `=` or `=>`.
fn keys<'a>(text: &'a str, name: &'a str) -> impl Iterator<Item = Key<'a>> {
    // Each value may be as long as the line.
    const MOST: usize = 64;
    let places = text.match_indices(name).filter_map(move |(at, _)| {
        let (before, after) = (&text[..at], &text[at + name.len()..]);
        let unquoted = after.trim_start_matches(['"', '\'']);
        let rest = unquoted.trim_start().strip_prefix([':', '='])?;
        let is_in_word = before.ends_with(|c: char| c.is_alphanumeric() || c == '_');
        (!is_in_word).then(|| Key { is_quoted: unquoted.len() < after.len(), value: value(rest) })
    });
    places.take(MOST)
}

/// The first word, without the quotes, brackets or call around it: the `2` of `np.int64(2)`.
fn value(text: &str) -> &str {
    let is_around = |c: char| c.is_whitespace() || "\"'<>[]{})".contains(c);
    let ends_word = |c: char| is_around(c) || ",;".contains(c);
    let mut pieces = text.trim_start_matches(is_around).split(ends_word);
    let first = pieces.next().unwrap_or_default();
    let word = match first.rsplit_once('(') {
        Some((_, "")) => pieces.next().unwrap_or_default(),
        Some((_, argument)) => argument,
        None => first,
    };
    word.trim_end_matches(['.', ':'])
}
