//! Finds where a board's JSON ends, so that a list of any length is read a board at a time.

const MAX_DEPTH: usize = 8;

pub enum Extent {
    /// The length of the list or object.
    Whole(usize),
    Unfinished,
    /// Nested beyond the limit at this offset.
    TooDeep(usize),
}

/// `text` starts with a bracket, and stands inside `outer` lists.
pub fn extent(text: &[u8], outer: usize) -> Extent {
    Framer::default().follow(text, outer, 0)
}

/// Counts brackets, and can go on where it stopped. serde_json judges the syntax.
#[derive(Default)]
pub struct Framer {
    at: usize,
    open: usize,
    in_string: bool,
}

impl Framer {
    /// Whether the text, which has grown since the last call, has closed its first bracket or, if
    /// `or_first_item`, one directly inside that.
    pub fn may_have_ended(&mut self, text: &[u8], or_first_item: bool) -> bool {
        !matches!(self.follow(text, 0, or_first_item.into()), Extent::Unfinished)
    }

    fn follow(&mut self, text: &[u8], outer: usize, end_depth: usize) -> Extent {
        while let Some(&byte) = text.get(self.at) {
            self.at += 1;
            match byte {
                b'"' => self.in_string = !self.in_string,
                b'\\' if self.in_string => self.at += 1,
                // A string cannot span lines, and saying so at once keeps a co-process alive.
                b'\n' if self.in_string => return Extent::Whole(self.at),
                _ if self.in_string => {}
                b'[' | b'{' if outer + self.open == MAX_DEPTH => {
                    return Extent::TooDeep(self.at - 1);
                }
                b'[' | b'{' => self.open += 1,
                b']' | b'}' if self.open <= end_depth + 1 => return Extent::Whole(self.at),
                b']' | b'}' => self.open -= 1,
                _ => {}
            }
        }
        Extent::Unfinished
    }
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
