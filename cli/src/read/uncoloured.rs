//! Hands each line's escape sequences to `anstream`, as its bytes arrive.

use super::cursor::MAX_TEXT;
use anstream::adapter::StripBytes;

const ESCAPE: u8 = 0x1B;

#[derive(Default)]
pub struct Uncoloured {
    /// Present from a line's first escape to its end.
    stripper: Option<StripBytes>,
    /// A sequence that is still open. If the line ends first, it stays in the text, since it may
    /// have swallowed cells.
    open: Vec<u8>,
}

impl Uncoloured {
    pub fn append(&mut self, bytes: &[u8], at_end: bool, text: &mut Vec<u8>) {
        if self.stripper.is_none() && !bytes.contains(&ESCAPE) {
            return text.extend_from_slice(bytes);
        }
        for &byte in bytes {
            if matches!(byte, b'\n' | b'\r') || self.open.len() > MAX_TEXT {
                self.end_line(text);
            }
            if byte == ESCAPE {
                self.stripper.get_or_insert_default();
            }
            let Some(stripper) = &mut self.stripper else {
                text.push(byte);
                continue;
            };
            let is_kept = stripper.strip_next(&[byte]).count() > 0;
            if is_kept { &mut *text } else { &mut self.open }.push(byte);
            if *stripper == StripBytes::new() {
                self.open.clear();
            }
        }
        if at_end {
            self.end_line(text);
        }
    }

    fn end_line(&mut self, text: &mut Vec<u8>) {
        self.stripper = None;
        text.append(&mut self.open);
    }
}
