//! From the input's bytes to plain UTF-8.

use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::io::{self, Read};

/// Drops a byte-order mark and decodes UTF-16. Anything else passes through unchanged.
pub fn to_utf8<'a>(mut input: impl Read + 'a) -> io::Result<Box<dyn Read + 'a>> {
    let mut start = Vec::new();
    input.by_ref().take(2).read_to_end(&mut start)?;
    // Without a mark, UTF-16 shows by the zero half of its first character.
    let unmarked = match start[..] {
        [1..=127, 0] => Some(UTF_16LE),
        [0, 1..=127] => Some(UTF_16BE),
        _ => None,
    };
    // The decoder waits for a third byte, which a co-process that sent `1\n` never sends.
    let needs_decoder = unmarked.is_some() || !start.is_ascii();
    let input = io::Cursor::new(start).chain(input);
    let mut decoder = DecodeReaderBytesBuilder::new();
    decoder.encoding(unmarked).utf8_passthru(true).strip_bom(true);
    Ok(if needs_decoder { Box::new(decoder.build(input)) } else { Box::new(input) })
}

const ESCAPE: u8 = 0x1B;

/// Removes colours, and the codes that programs send with them to reset and clear the screen. Any
/// other escape stays in the text, where it is no cell.
#[derive(Default)]
pub struct Uncolour {
    /// What has come of a sequence that may yet be one.
    pending: Vec<u8>,
    plain: Vec<u8>,
}

impl Uncolour {
    /// No bytes mean the end of the input.
    pub fn next<'a>(&'a mut self, bytes: &'a [u8]) -> &'a [u8] {
        if self.pending.is_empty() && !bytes.contains(&ESCAPE) {
            return bytes;
        }
        self.plain.clear();
        for &byte in bytes {
            match (&self.pending[..], byte) {
                ([ESCAPE, b'[', ..], b'm' | b'K' | b'J' | b'H' | b'h' | b'l')
                | ([ESCAPE, b'('], b'B') => self.pending.clear(),
                ([ESCAPE], b'[' | b'(') => self.pending.push(byte),
                ([ESCAPE, b'[', ..], b'0'..=b';' | b'?') if self.pending.len() < 256 => {
                    self.pending.push(byte);
                }
                _ => {
                    self.plain.append(&mut self.pending);
                    if byte == ESCAPE { &mut self.pending } else { &mut self.plain }.push(byte);
                }
            }
        }
        if bytes.is_empty() {
            self.plain.append(&mut self.pending);
        }
        &self.plain
    }
}
