//! Cuts a line into words, separators and brackets.

#[derive(Clone, Copy, PartialEq)]
pub enum Token<'a> {
    /// A cell or any other word, without its quotes.
    Word(&'a str),
    /// What Python prints around a literal's cells, such as `dtype=int32` or the `>` of a tensor.
    Attribute(&'a str),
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

pub fn is_separator(c: char) -> bool {
    separator(c).is_some()
}

pub fn is_bar(c: char) -> bool {
    separator(c) == Some('|')
}

pub fn is_space(c: char) -> bool {
    // A byte-order mark is left inside files that were joined, and DOS ends a file with Ctrl-Z.
    c.is_whitespace() || matches!(c, '\u{FEFF}' | '\u{1A}')
}

pub fn ends_field(c: char) -> bool {
    is_space(c) || is_separator(c)
}

fn punctuation(c: char) -> Option<Token<'static>> {
    match c {
        '/' => Some(Token::Slash),
        '[' | '(' | '{' => Some(Token::Open),
        ']' | ')' | '}' => Some(Token::Close),
        _ => separator(c).map(Token::Separator),
    }
}

#[inline(always)]
fn ends_word(c: char) -> bool {
    is_space(c) || punctuation(c).is_some()
}

pub fn words(line: &str) -> Vec<&str> {
    let word = |token| match token {
        Token::Word(word) if !word.is_empty() => Some(word),
        _ => None,
    };
    Tokens::new(line, false).filter_map(word).collect()
}

pub struct Tokens<'a> {
    pub rest: &'a str,
    /// Beside other separators or brackets, tabs are only there to align.
    tabs_separate: bool,
    /// Whether a bracket has opened, after which attributes may come.
    in_literal: bool,
}

impl<'a> Tokens<'a> {
    pub fn new(line: &'a str, in_literal: bool) -> Tokens<'a> {
        let is_other_punctuation = |c| punctuation(c).is_some() && !matches!(c, '/' | '\t');
        // A comma inside quotes groups digits, and separates nothing.
        let mut unquoted = line.split('"').step_by(2);
        let tabs_separate = !in_literal
            && line.contains('\t')
            && !unquoted.any(|text| text.contains(is_other_punctuation));
        Tokens { rest: line, tabs_separate, in_literal }
    }

    fn take(&mut self, len: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(len);
        taken
    }

    fn skip_spaces(&mut self) {
        let is_kept = |c| c == '\t' && self.tabs_separate;
        self.rest = self.rest.trim_start_matches(|c| is_space(c) && !is_kept(c));
    }

    /// Takes the text between `open` and a `close` that comes soon, if `is_wanted`.
    fn take_enclosed(
        &mut self,
        [open, close]: [&str; 2],
        is_wanted: fn(&str) -> bool,
    ) -> Option<&'a str> {
        const LONGEST: usize = 256;
        let rest = self.rest.strip_prefix(open)?;
        let mut windows = rest.as_bytes().windows(close.len()).take(LONGEST);
        let len = windows.position(|window| window == close.as_bytes())?;
        let inside = Some(rest[..len].trim()).filter(|inside| is_wanted(inside))?;
        self.rest = &rest[len + close.len()..];
        Some(inside)
    }

    /// Takes a word in quotes, or in brackets that only draw its cell: `[2][ ][2][4]`.
    fn take_enclosed_word(&mut self, first: char) -> Option<&'a str> {
        let is_one_word = |text: &str| !text.contains(ends_word);
        match first {
            '"' => self.take_enclosed(["\"", "\""], |_| true),
            '\'' => self.take_enclosed(["'", "'"], |_| true),
            '(' => self.take_enclosed(["(", ")"], is_one_word),
            '[' => match self.take_enclosed(["[", "]"], is_one_word)? {
                "" => Some("0"),
                word => Some(word),
            },
            _ => None,
        }
    }

    /// A slash ends a word, except in `N/A` and in a spreadsheet's errors, such as `#DIV/0!`.
    fn take_plain_word(&mut self, first: char) -> &'a str {
        if self.rest.get(..3).is_some_and(|start| start.eq_ignore_ascii_case("n/a")) {
            return self.take(3);
        }
        let end = self.rest.find(|c| ends_word(c) && (first, c) != ('#', '/'));
        self.take(end.unwrap_or(self.rest.len()))
    }

    /// Whether the word just taken is a call's name, as in `array([...])` and `np.int64(2)`.
    fn follows_a_call(&self, name: &str) -> bool {
        let Some(inside) = self.rest.strip_prefix('(') else { return false };
        let wraps_cells =
            inside.is_empty() || inside.starts_with(['[', '(']) || name.starts_with("np.");
        name.starts_with(char::is_alphabetic) && wraps_cells
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            self.skip_spaces();
            let first = self.rest.chars().next()?;
            if first == '/' && self.take_enclosed(["/*", "*/"], |_| true).is_some() {
                continue;
            }
            if let Some(word) = self.take_enclosed_word(first) {
                return Some(Token::Word(word));
            }
            if let Some(token) = punctuation(first) {
                self.take(first.len_utf8());
                self.in_literal |= token == Token::Open;
                return Some(token);
            }

            let word = self.take_plain_word(first);
            let is_assignment = first.is_alphabetic() && word.contains('=');
            if self.in_literal && (is_assignment || word == ">") {
                // The value may be a tuple: `shape=(4, 4)`.
                self.take_enclosed(["(", ")"], |_| true);
                return Some(Token::Attribute(word));
            }
            if !self.follows_a_call(word) {
                return Some(Token::Word(word));
            }
        }
    }
}
