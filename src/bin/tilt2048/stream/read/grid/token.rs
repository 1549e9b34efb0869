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

/// The line up to its comment, if it has one. A `#` that fills a field starts none.
pub fn without_comment(line: &str) -> &str {
    let starts_comment = |at: usize| {
        let (before, after) = line.split_at(at);
        let (word, rest) = after.split_at(after.find(ends_field).unwrap_or(after.len()));
        let fills_its_field = rest.trim_start_matches(' ').chars().next().is_none_or(is_separator);
        let is_alone = before.trim().is_empty() && rest.trim().is_empty();
        if is_spreadsheet_error(word) {
            let cells_follow = rest.trim_start().starts_with(|c: char| c.is_ascii_digit());
            return is_alone || !(fills_its_field || cells_follow);
        }
        let words = || Tokens::new(before, false).filter(|t| matches!(t, Token::Word(_))).count();
        match before.trim_end_matches(' ').chars().next_back() {
            Some(last) => !(is_separator(last) && fills_its_field && !matches!(words(), 4 | 16)),
            None => !(word == "#" && rest.starts_with(is_separator)),
        }
    };
    // No row has more fields than this, and the limit keeps a line of hashes cheap.
    let hashes = line.match_indices('#').filter(|&(at, _)| !line[..at].ends_with('#')).take(32);
    hashes.map(|(at, _)| at).find(|&at| starts_comment(at)).map_or(line, |at| &line[..at])
}

/// `#N/A`, `#REF!` and their kin in any language, and the `####` of a column that is too narrow.
pub fn is_spreadsheet_error(word: &str) -> bool {
    let Some(name) = word.strip_prefix('#') else { return false };
    let is_name =
        name.chars().filter(|c| c.is_uppercase()).count() > 1 && !name.contains(char::is_lowercase);
    is_name || name.len() > 1 && name.bytes().all(|byte| byte == b'#')
}

pub fn is_bar(c: char) -> bool {
    matches!(c, '|' | '│' | '┃' | '║' | '┆' | '╎')
}

pub fn is_separator(c: char) -> bool {
    matches!(punctuation(c), Some(Token::Separator(_)))
}

pub fn is_space(c: char) -> bool {
    // A byte-order mark is left inside files that were joined, and DOS ends a file with Ctrl-Z.
    c.is_whitespace() || matches!(c, '\u{FEFF}' | '\u{1A}')
}

fn ends_field(c: char) -> bool {
    is_space(c) || is_separator(c)
}

pub struct Tokens<'a> {
    rest: &'a str,
    /// Beside other separators or brackets, tabs are only there to align.
    tabs_separate: bool,
    /// Whether a literal has begun, whose tail may have words such as `dtype=int32`.
    in_literal: bool,
}

impl<'a> Tokens<'a> {
    pub fn new(line: &'a str, in_literal: bool) -> Tokens<'a> {
        let is_other =
            |c| !matches!(punctuation(c), None | Some(Token::Slash | Token::Separator('\t')));
        // A comma inside quotes groups digits, and separates nothing.
        let unquoted = || line.split('"').step_by(2);
        let tabs_separate =
            !in_literal && line.contains('\t') && !unquoted().any(|text| text.contains(is_other));
        Tokens { rest: line, tabs_separate, in_literal }
    }

    fn take(&mut self, len: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(len);
        self.rest = rest;
        taken
    }

    /// The text between an opening character and `close`, if `close` comes soon.
    fn enclosed(&mut self, close: char) -> Option<&'a str> {
        let len = self.rest[1..].bytes().take(256).position(|byte| char::from(byte) == close)?;
        Some(self.take(len + 2)[1..=len].trim())
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            let keep_tabs = self.tabs_separate;
            self.rest = self.rest.trim_start_matches(|c| is_space(c) && !(keep_tabs && c == '\t'));
            let first = self.rest.chars().next()?;
            if let Some(token) = punctuation(first) {
                self.take(first.len_utf8());
                self.in_literal |= token == Token::Open;
                return Some(token);
            }
            if let Some(word) = matches!(first, '"' | '\'').then(|| self.enclosed(first)).flatten()
            {
                return Some(Token::Word(word));
            }
            let end = self.rest.find(|c| ends_field(c) || first != '#' && punctuation(c).is_some());
            let is_not_available =
                self.rest.get(..3).is_some_and(|w| w.eq_ignore_ascii_case("n/a"));
            let word = self.take(if is_not_available { 3 } else { end.unwrap_or(self.rest.len()) });
            if first.is_ascii_digit() {
                return Some(Token::Word(word));
            }

            // Python prints `tf.Tensor([[...]], shape=(4, 4))`, and `np.int64(2)` for a scalar.
            let inside = self.rest.strip_prefix('(').filter(|_| first.is_alphabetic());
            if self.in_literal && (word == ">" || first.is_alphabetic() && word.contains('=')) {
                inside.and_then(|_| self.enclosed(')'));
            } else if !inside
                .is_some_and(|inside| inside.is_empty() || inside.starts_with(['[', '(']))
            {
                let scalar =
                    inside.filter(|_| word.starts_with("np.")).and_then(|_| self.enclosed(')'));
                return Some(Token::Word(scalar.unwrap_or(word)));
            }
        }
    }
}

fn punctuation(c: char) -> Option<Token<'static>> {
    match c {
        ',' | ';' | '\t' => Some(Token::Separator(c)),
        '/' => Some(Token::Slash),
        '[' | '(' | '{' => Some(Token::Open),
        ']' | ')' | '}' => Some(Token::Close),
        _ => is_bar(c).then_some(Token::Separator('|')),
    }
}
