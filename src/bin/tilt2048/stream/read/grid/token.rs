//! Cuts a line of a grid into words, separators and brackets.

#[derive(Clone, Copy, PartialEq)]
pub enum Token<'a> {
    /// Without its quotes.
    Word(&'a str),
    /// One of `,`, `;`, `|` and tab. Two in a row have an empty field between them.
    Separator(char),
    Slash,
    Open,
    Close,
}

/// The kind of separator that `c` is, where all bars are one kind.
pub fn separator(c: char) -> Option<char> {
    match c {
        ',' | ';' | '\t' => Some(c),
        '|' | '│' | '┃' | '║' | '┆' | '╎' => Some('|'),
        _ => None,
    }
}

pub fn is_bar(c: char) -> bool {
    separator(c) == Some('|')
}

pub fn is_space(c: char) -> bool {
    // A byte-order mark is left inside files that were joined, and DOS ends a file with Ctrl-Z.
    c.is_whitespace() || matches!(c, '\u{FEFF}' | '\u{1A}')
}

pub fn ends_field(c: char) -> bool {
    is_space(c) || separator(c).is_some()
}

pub fn words(line: &str) -> Vec<&str> {
    let word = |token| if let Token::Word(word) = token { Some(word) } else { None };
    Tokens::new(line, false).filter_map(word).filter(|word| !word.is_empty()).collect()
}

pub struct Tokens<'a> {
    pub rest: &'a str,
    /// Beside other separators or brackets, tabs are only there to align.
    tabs_separate: bool,
    /// Whether a literal has begun, whose tail may have words such as `dtype=int32`.
    in_literal: bool,
}

impl<'a> Tokens<'a> {
    pub fn new(line: &'a str, in_literal: bool) -> Tokens<'a> {
        let is_other = |c| punctuation(c).is_some() && !matches!(c, '/' | '\t');
        // A comma inside quotes groups digits, and separates nothing.
        let unquoted = || line.split('"').step_by(2);
        let tabs_separate =
            !in_literal && line.contains('\t') && !unquoted().any(|text| text.contains(is_other));
        Tokens { rest: line, tabs_separate, in_literal }
    }

    fn take(&mut self, len: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(len);
        taken
    }

    /// The text between `open` and a `close` that comes soon, if `is_wanted`.
    fn enclosed(
        &mut self,
        [open, close]: [&str; 2],
        is_wanted: fn(&str) -> bool,
    ) -> Option<&'a str> {
        let rest = self.rest.strip_prefix(open)?;
        let len =
            rest.as_bytes().windows(close.len()).take(256).position(|at| at == close.as_bytes())?;
        let inside = Some(rest[..len].trim()).filter(|inside| is_wanted(inside))?;
        self.rest = &rest[len + close.len()..];
        Some(inside)
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            let keep_tabs = self.tabs_separate;
            self.rest = self.rest.trim_start_matches(|c| is_space(c) && !(keep_tabs && c == '\t'));
            let first = self.rest.chars().next()?;
            let is_one_word =
                |text: &str| !text.contains(|c| is_space(c) || punctuation(c).is_some());
            let word = match first {
                '/' if self.enclosed(["/*", "*/"], |_| true).is_some() => continue,
                '"' => self.enclosed(["\""; 2], |_| true),
                '\'' => self.enclosed(["'"; 2], |_| true),
                // Brackets around one cell only draw it: `[2][ ][2][4]`.
                '[' => self
                    .enclosed(["[", "]"], is_one_word)
                    .map(|w| if w.is_empty() { "0" } else { w }),
                '(' => self.enclosed(["(", ")"], is_one_word),
                _ => None,
            };
            if let Some(word) = word {
                return Some(Token::Word(word));
            }
            if let Some(token) = punctuation(first) {
                self.take(first.len_utf8());
                self.in_literal |= token == Token::Open;
                return Some(token);
            }
            let end = self
                .rest
                .find(|c| is_space(c) || punctuation(c).is_some() && (first, c) != ('#', '/'));
            let is_not_available =
                self.rest.get(..3).is_some_and(|w| w.eq_ignore_ascii_case("n/a"));
            let word = self.take(if is_not_available { 3 } else { end.unwrap_or(self.rest.len()) });

            // Python prints `tf.Tensor([[...]], shape=(4, 4))`, and `np.int64(2)` for a scalar.
            let is_call = first.is_alphabetic()
                && self.rest.strip_prefix('(').is_some_and(|inside| {
                    inside.is_empty() || inside.starts_with(['[', '(']) || word.starts_with("np.")
                });
            if self.in_literal && (word == ">" || first.is_alphabetic() && word.contains('=')) {
                self.enclosed(["(", ")"], |_| true);
            } else if !is_call {
                return Some(Token::Word(word));
            }
        }
    }
}

fn punctuation(c: char) -> Option<Token<'static>> {
    match c {
        '/' => Some(Token::Slash),
        '[' | '(' | '{' => Some(Token::Open),
        ']' | ')' | '}' => Some(Token::Close),
        _ => separator(c).map(Token::Separator),
    }
}
