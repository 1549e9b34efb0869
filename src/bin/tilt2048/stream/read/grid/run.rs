//! The fields between two brackets, slashes or ends of the line: a row, a remark or punctuation.

use crate::stream::fault::Fault;
use crate::stream::read::cell;
use crate::stream::read::text::lookalike::hides_cells;
use crate::stream::read::text::token::{Token, Tokens};

const MAX_FIELDS: usize = 4096;

#[derive(Default)]
pub struct Run<'a> {
    /// The bracket or slash on each side. `None` is an end of the line.
    pub opener: Option<Token<'a>>,
    pub closer: Option<Token<'a>>,
    /// An empty field is `""`.
    pub fields: Vec<&'a str>,
    /// Each separator, with the number of fields before it.
    separators: Vec<(char, usize)>,
    /// The first word such as `dtype=int32`, which is not among the fields.
    pub attribute: Option<&'a str>,
}

impl<'a> Run<'a> {
    /// Takes tokens up to and including the next bracket or slash.
    pub fn next(
        tokens: &mut Tokens<'a>,
        opener: Option<Token<'a>>,
        in_brackets: bool,
        line: u64,
    ) -> Result<Run<'a>, Fault> {
        let mut run = Run { opener, ..Run::default() };
        for token in tokens {
            match token {
                Token::Word(word) => run.fields.push(word),
                Token::Attribute(word) => run.attribute = run.attribute.or(Some(word)),
                Token::Separator(separator) => run.end_field(separator),
                Token::Slash | Token::Open | Token::Close => {
                    run.closer = Some(token);
                    break;
                }
            }
            if run.fields.len() > MAX_FIELDS {
                let message = format!("found over {MAX_FIELDS} fields");
                return Err(Fault::new(line, message));
            }
        }
        // In brackets, a last comma closes a field and opens none: `[2,0,2,]` has three.
        if !in_brackets && !run.separators.is_empty() && run.is_after_separator() {
            run.fields.push("");
        }
        Ok(run)
    }

    /// Whether no field has come since the last separator, or since the start.
    fn is_after_separator(&self) -> bool {
        self.fields.len() == self.separators.last().map_or(0, |&(_, fields)| fields)
    }

    fn end_field(&mut self, separator: char) {
        if self.is_after_separator() {
            self.fields.push("");
        }
        self.separators.push((separator, self.fields.len()));
    }

    pub fn first_word(&self) -> Option<&'a str> {
        self.fields.iter().copied().find(|field| !field.is_empty())
    }

    pub fn first_separator(&self) -> Option<char> {
        self.separators.first().map(|&(separator, _)| separator)
    }

    /// Text after a closing bracket, as in `[2,0,2,4] top row`.
    pub fn is_remark(&self, exponents: bool) -> bool {
        self.opener == Some(Token::Close)
            && self.fields.iter().any(|field| !cell::is_cell(field, exponents))
            && !hides_cells(&self.fields.join(" "), exponents)
    }

    /// White space, or the comma between two rows; but not the blank cells of `,,,`.
    pub fn is_only_punctuation(&self) -> bool {
        // Tabs are white space too, unless there are enough for a row of blank cells.
        let is_white_space = self.separators.iter().all(|&(separator, _)| separator == '\t')
            && !matches!(self.fields.len(), 4..=8 | 16..=20);
        let is_between_rows = self.opener == Some(Token::Close) || self.closer == Some(Token::Open);
        self.first_word().is_none() && (is_white_space || is_between_rows)
    }

    /// Whether it ends in a slash, or is the comma or semicolon between two lists.
    pub fn joins_a_list(&self) -> bool {
        let is_between_lists =
            self.opener == Some(Token::Close) && self.closer == Some(Token::Open);
        let is_comma = matches!(self.first_separator(), Some(',' | ';'));
        self.closer == Some(Token::Slash)
            || is_between_lists && is_comma && self.first_word().is_none()
    }

    pub fn has_arrow(&self) -> bool {
        let is_arrow = |word: &str| word.contains(['>', '→', '⇒', '⟶', '➔', '➜']);
        self.fields.iter().copied().chain(self.attribute).any(is_arrow)
    }

    /// In `2 0 2 4; 2 2 2 0; ...` the three semicolons split rows, so they must split them evenly.
    pub fn check_even_rows(&self, line: u64) -> Result<(), Fault> {
        if self.fields.len() != 16 {
            return Ok(());
        }
        for kind in [',', ';', '|', '\t'] {
            let of_kind = self.separators.iter().filter(|&&(separator, _)| separator == kind);
            let places = of_kind.map(|&(_, fields_before)| fields_before);
            if places.clone().count() == 3 && !places.eq([4, 8, 12]) {
                let message = format!("{kind:?} splits uneven rows here, expected 4 cells in each");
                return Err(Fault::new(line, message));
            }
        }
        Ok(())
    }
}
