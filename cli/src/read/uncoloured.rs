//! Hands escape sequences to `anstream`, as their bytes arrive.

use super::cursor::MAX_TEXT;
use anstream::adapter::StripBytes;

const ESCAPE: u8 = 0x1B;
/// Many terminals' code for plain text ends with this byte.
const SHIFT_IN: u8 = 0x0F;

#[derive(Default)]
pub struct Uncoloured {
    stripper: StripBytes,
    /// A sequence that has not ended. If it breaks off, it stays in the text, since it may have
    /// swallowed cells.
    open: Vec<u8>,
    has_just_ended: bool,
}

impl Uncoloured {
    pub fn append(&mut self, bytes: &[u8], at_end: bool, text: &mut Vec<u8>) {
        if self.open.is_empty() && !self.has_just_ended && !bytes.contains(&ESCAPE) {
            return text.extend_from_slice(bytes);
        }
        for &byte in bytes {
            if !self.open.is_empty() && self.breaks_off_at(byte) {
                text.append(&mut self.open);
                self.stripper = StripBytes::new();
            }
            let is_part_of_last = std::mem::take(&mut self.has_just_ended) && byte == SHIFT_IN;
            if self.open.is_empty() && byte != ESCAPE {
                text.extend(Some(byte).filter(|_| !is_part_of_last));
                continue;
            }
            self.open.push(byte);
            self.stripper.strip_next(&[byte]).for_each(drop);
            if self.stripper == StripBytes::new() {
                self.open.clear();
                self.has_just_ended = true;
            }
        }
        if at_end {
            text.append(&mut self.open);
        }
    }

    fn breaks_off_at(&self, byte: u8) -> bool {
        let is_a_title = matches!(self.open[..], [_, b']' | b'P' | b'X' | b'^' | b'_', ..]);
        let fits_a_title = matches!(byte, ESCAPE | 0x07 | 0x80..);
        !(matches!(byte, b' '..=b'~') || is_a_title && fits_a_title) || self.open.len() > MAX_TEXT
    }
}
