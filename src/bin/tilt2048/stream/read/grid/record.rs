//! Refuses a record that is not JSON, such as a Python `dict`, rather than ignore its `dir`.

use crate::stream::fault::{Fault, quoted};
use tilt2048::Direction;

/// The keys that have come so far. A record may span lines.
#[derive(Default)]
pub struct RecordKeys {
    /// The command line's. A `dir` that agrees with it is not ignored.
    direction: Option<Direction>,
    has_board_key: bool,
    /// The fault of the first `dir` key that says anything else.
    other_dir: Option<Fault>,
}

struct Key<'a> {
    is_quoted: bool,
    value: &'a str,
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
        let has_board_key = find_key(text, "board").is_some();
        self.has_board_key |= has_board_key;
        let differs =
            |key: &Key| self.direction.is_none() || key.value.parse().ok() != self.direction;
        if let Some(key) = find_key(text, "dir").filter(differs) {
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

/// `name`, perhaps in quotes, before `:`, `=` or `=>`.
fn find_key<'a>(text: &'a str, name: &str) -> Option<Key<'a>> {
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
    text.match_indices(name).find_map(|(at, _)| {
        let (before, after) = (&text[..at], &text[at + name.len()..]);
        let unquoted = after.trim_start_matches(['"', '\'']);
        let rest = unquoted.trim_start().strip_prefix([':', '='])?;
        let value = rest.split(|c| !is_in_word(c)).find(|word| !word.is_empty());
        let key = Key { is_quoted: unquoted.len() < after.len(), value: value.unwrap_or_default() };
        (!before.ends_with(is_in_word)).then_some(key)
    })
}
