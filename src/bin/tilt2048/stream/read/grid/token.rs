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

/// A spreadsheet's error values start with `#`, but they are cells gone wrong and not comments.
const SPREADSHEET_ERRORS: [&str; 8] =
    ["#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#ERROR!"];

/// The line up to its comment, if it has one.
pub fn without_comment(line: &str) -> &str {
    let starts_comment = |&(at, _): &(usize, &str)| {
        let is_error = SPREADSHEET_ERRORS.iter().any(|error| line[at..].starts_with(error));
        // Where a field is due, as in `2,0,2,#`, a comment would leave it silently empty.
        let fills_a_field = line[..at].ends_with([',', ';', '#']);
        !is_error && !fills_a_field
    };
    line.match_indices('#').find(starts_comment).map_or(line, |(at, _)| &line[..at])
}

pub fn is_bar(c: char) -> bool {
    matches!(c, '|' | '│' | '┃' | '║' | '┆' | '╎')
}

pub fn is_space(c: char) -> bool {
    // A byte-order mark is left inside files that were joined, and DOS ends a file with Ctrl-Z.
    c.is_whitespace() || matches!(c, '\u{FEFF}' | '\u{1A}')
}

pub struct Tokens<'a> {
    rest: &'a str,
    /// Beside other separators or brackets, tabs are only there to align.
    tabs_separate: bool,
}

impl<'a> Tokens<'a> {
    pub fn new(line: &'a str, in_brackets: bool) -> Tokens<'a> {
        let is_other =
            |c| !matches!(punctuation(c), None | Some(Token::Slash | Token::Separator('\t')));
        // A comma inside quotes groups digits, and separates nothing.
        let unquoted = || line.split('"').step_by(2);
        let tabs_separate =
            !in_brackets && line.contains('\t') && !unquoted().any(|text| text.contains(is_other));
        Tokens { rest: line, tabs_separate }
    }

    fn take(&mut self, len: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(len);
        self.rest = rest;
        taken
    }

    /// The text between an opening character and `close`, if `close` comes.
    fn enclosed(&mut self, close: char) -> Option<&'a str> {
        let len = self.rest[1..].find(close)?;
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
                return Some(token);
            }
            if let Some(word) = matches!(first, '"' | '\'').then(|| self.enclosed(first)).flatten()
            {
                return Some(Token::Word(word));
            }
            if let Some(error) =
                SPREADSHEET_ERRORS.iter().find(|&error| self.rest.starts_with(error))
            {
                return Some(Token::Word(self.take(error.len())));
            }
            let end = self.rest.find(|c| is_space(c) || punctuation(c).is_some());
            let word = self.take(end.unwrap_or(self.rest.len()));

            // Python prints `array([[...]], dtype=int32)`, and `np.int64(2)` for a NumPy scalar.
            let is_name = word.starts_with(char::is_alphabetic);
            let wraps_array = is_name && self.rest.starts_with("([");
            if wraps_array || word.starts_with("dtype=") || word.starts_with("device=") {
                continue;
            }
            let wraps_scalar = word.starts_with("np.") && self.rest.starts_with('(');
            let scalar = wraps_scalar.then(|| self.enclosed(')')).flatten();
            return Some(Token::Word(scalar.unwrap_or(word)));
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
