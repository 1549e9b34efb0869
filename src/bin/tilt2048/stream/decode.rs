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
