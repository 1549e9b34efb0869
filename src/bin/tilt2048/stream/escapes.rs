//! Removes a terminal's escape sequences: colours, cursor movements and window titles.
//!
//! A sequence that breaks off stays in the text, where it is no cell. A terminal would swallow what
//! follows it, which may be boards.

const ESCAPE: u8 = 0x1B;
const BELL: u8 = 0x07;
/// `screen` and `tmux` send these two with their colours.
const SHIFTS: [u8; 2] = [0x0E, 0x0F];
const LONGEST_SEQUENCE: usize = 4096;

#[derive(Default)]
pub struct EscapeFilter {
    /// The bytes so far of an unfinished sequence.
    pending: Vec<u8>,
    has_seen_an_escape: bool,
    plain: Vec<u8>,
}

/// What one more byte makes of an unfinished sequence.
enum Step {
    Continues,
    Completes,
    Breaks,
}

impl EscapeFilter {
    /// The plain text among `bytes`. No bytes mean the end of the input.
    pub fn strip<'a>(&'a mut self, bytes: &'a [u8]) -> &'a [u8] {
        if !self.has_seen_an_escape && !bytes.contains(&ESCAPE) {
            return bytes;
        }
        self.plain.clear();
        for &byte in bytes {
            self.take(byte);
        }
        if bytes.is_empty() {
            self.plain.append(&mut self.pending);
        }
        &self.plain
    }

    fn take(&mut self, byte: u8) {
        match step(&self.pending, byte) {
            Step::Continues => self.pending.push(byte),
            Step::Completes => self.pending.clear(),
            Step::Breaks => {
                self.plain.append(&mut self.pending);
                let is_invisible = byte == BELL || SHIFTS.contains(&byte);
                if byte == ESCAPE {
                    self.has_seen_an_escape = true;
                    self.pending.push(byte);
                } else if !(is_invisible && self.has_seen_an_escape) {
                    self.plain.push(byte);
                }
            }
        }
    }
}

/// The grammar of ECMA-48, except that no sequence spans lines.
fn step(pending: &[u8], byte: u8) -> Step {
    if pending.is_empty() || pending.len() > LONGEST_SEQUENCE || matches!(byte, b'\n' | b'\r') {
        return Step::Breaks;
    }
    match (&pending[1..], byte) {
        ([], b'[' | b']' | b'P' | b'X' | b'^' | b'_') => Step::Continues,
        // A control sequence, such as `ESC [ 1 ; 31 m`: parameters, and then one letter.
        ([b'[', ..], b' '..=b'?') => Step::Continues,
        ([b'[', ..], b'@'..=b'~') => Step::Completes,
        ([b'[', ..], _) => Step::Breaks,
        // A string, such as a window's title, ends at a bell or at `ESC \`.
        ([b']' | b'P' | b'X' | b'^' | b'_', text @ ..], _) => match (text.last(), byte) {
            (Some(&ESCAPE), b'\\') | (_, BELL) => Step::Completes,
            (Some(&ESCAPE), _) => Step::Breaks,
            _ => Step::Continues,
        },
        // A short sequence, such as `ESC 7` or `ESC ( B`.
        (_, b' '..=b'/') => Step::Continues,
        (_, b'0'..=b'~') => Step::Completes,
        _ => Step::Breaks,
    }
}
