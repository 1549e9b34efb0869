//! Finds where a board's JSON ends, so that a list of any length is read a board at a time.

const MAX_DEPTH: usize = 8;

pub enum Frame {
    /// The length of the list or object.
    Whole(usize),
    Unfinished,
    /// Nested beyond the limit at this offset.
    TooDeep(usize),
}

/// `text` starts with a bracket, and stands inside `outer` lists. This only counts brackets:
/// serde_json judges the syntax.
pub fn frame(text: &[u8], outer: usize) -> Frame {
    let mut open = 0;
    let mut bytes = text.iter().enumerate();
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b'[' | b'{' if outer + open == MAX_DEPTH => return Frame::TooDeep(at),
            b'[' | b'{' => open += 1,
            b']' | b'}' if open <= 1 => return Frame::Whole(at + 1),
            b']' | b'}' => open -= 1,
            b'"' => loop {
                match bytes.next() {
                    Some((_, b'\\')) => _ = bytes.next(),
                    // A string cannot span lines, and saying so at once keeps a co-process alive.
                    Some((at, b'\n')) => return Frame::Whole(at + 1),
                    Some((_, b'"')) | None => break,
                    Some(_) => {}
                }
            },
            _ => {}
        }
    }
    Frame::Unfinished
}

/// Whether `text`, which starts with `[`, is a list of boards and not one board. `None` if that
/// takes more text to tell.
pub fn is_list_of_boards(text: &[u8]) -> Option<bool> {
    let first = skip_space(&text[1..]);
    match first.first()? {
        b'{' | b']' => Some(true),
        b'[' if *skip_space(&first[1..]).first()? == b'[' => Some(true),
        b'[' => {
            // A row has 4 cells, and a flat board 16.
            let end = first[1..].iter().position(|byte| b"[]{".contains(byte))?;
            Some(first[..=end].iter().filter(|&&byte| byte == b',').count() == 15)
        }
        _ => Some(false),
    }
}

/// JSON's white space, which unlike ASCII's has no form feed.
#[inline(always)]
pub fn skip_space(mut text: &[u8]) -> &[u8] {
    while let [b' ' | b'\n' | b'\r' | b'\t', rest @ ..] = text {
        text = rest;
    }
    text
}
