//! The input so far. A little of what has been read is kept, for a message to show.

use super::cursor::{Cursor, Position};

/// At least this much stays before the place that reading has reached.
const KEPT: u64 = 1 << 17;

pub struct Seen {
    pub bytes: Vec<u8>,
    /// Where `bytes` start, where they will start next, and how far they are read.
    start: Position,
    next_start: Position,
    read: Position,
    /// The start of the input, once `bytes` no longer has it.
    head: Option<Vec<u8>>,
}

impl Seen {
    pub fn new() -> Seen {
        let start = Position::START;
        Seen { bytes: Vec::new(), start, next_start: start, read: start, head: None }
    }

    pub fn unread(&self, at_end: bool) -> Cursor<'_> {
        let rest = &self.bytes[(self.read.offset - self.start.offset) as usize..];
        Cursor { rest, position: self.read, at_end }
    }

    pub fn pass_to(&mut self, position: Position) {
        // The boards that were just read may yet fail, so their lines stay.
        if self.read.offset - self.next_start.offset > KEPT {
            self.head.get_or_insert_with(|| self.bytes.clone());
            self.bytes.drain(..(self.next_start.offset - self.start.offset) as usize);
            (self.start, self.next_start) = (self.next_start, self.read);
        }
        self.read = position;
    }

    pub fn head(&self) -> &[u8] {
        self.head.as_ref().unwrap_or(&self.bytes)
    }

    pub fn line(&self, number: u64) -> Option<String> {
        let mut cursor = Cursor { rest: &self.bytes, position: self.start, at_end: true };
        let line =
            std::iter::from_fn(|| cursor.next_line().ok()?).find(|line| line.number == number)?;
        // The start of the first line may be gone.
        (self.start.offset == 0 || number > self.start.line).then(|| line.text.into())
    }
}
