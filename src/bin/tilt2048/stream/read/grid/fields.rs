//! Groups a line's tokens into runs of fields: each is one row, or a whole board.

use super::token::{Token, Tokens};
use crate::stream::fault::counted;
use std::ops::RangeInclusive;

/// More fields than any row has, and few enough to bound the memory that a line takes.
const MAX_FIELDS: usize = 256;

/// The fields between two brackets, slashes or ends of the line.
#[derive(Default)]
pub struct Run<'a> {
    /// An empty field is `""`.
    pub fields: Vec<&'a str>,
    /// Each separator, with the number of fields before it.
    separators: Vec<(char, usize)>,
    has_word: bool,
    /// Whether a word has come since the last separator.
    field_is_filled: bool,
}

/// Calls `visit` on each run of `line`. Returns the number of brackets open after it.
pub fn for_each_run<'a>(
    line: &'a str,
    mut depth: usize,
    mut visit: impl FnMut(Run<'a>) -> Result<(), String>,
) -> Result<usize, String> {
    let mut run = Run::default();
    let mut opener = None;
    for token in Tokens::new(line, depth > 0).map(Some).chain([None]) {
        match token {
            _ if run.fields.len() > MAX_FIELDS => {
                return Err(format!("found over {MAX_FIELDS} cells, expected 4 or 16"));
            }
            Some(Token::Word(word)) => {
                run.fields.push(word);
                (run.has_word, run.field_is_filled) = (true, true);
            }
            Some(Token::Separator(separator)) => {
                run.end_field();
                run.separators.push((separator, run.fields.len()));
            }
            closer => {
                // In brackets, a last comma closes a field and opens none: `[2,0,2,]` has three.
                if !run.separators.is_empty() && depth == 0 {
                    run.end_field();
                }
                let is_between_rows = opener == Some(Token::Close) || closer == Some(Token::Open);
                let is_empty_row = run.fields.is_empty()
                    && (opener, closer) == (Some(Token::Open), Some(Token::Close));
                let finished = std::mem::take(&mut run);
                if finished.has_word || is_empty_row || !is_between_rows && !finished.is_blank() {
                    visit(finished)?;
                }
                depth = match closer {
                    Some(Token::Open) => depth + 1,
                    Some(Token::Close) => {
                        depth.checked_sub(1).ok_or("a bracket closes, but none is open")?
                    }
                    _ => depth,
                };
                opener = closer;
            }
        }
    }
    Ok(depth)
}

impl Run<'_> {
    fn end_field(&mut self) {
        if !self.field_is_filled {
            self.fields.push("");
        }
        self.field_is_filled = false;
    }

    fn only_tabs(&self) -> bool {
        self.separators.iter().all(|&(separator, _)| separator == '\t')
    }

    /// White space is blank, unless its tabs make exactly a row or a board of empty cells.
    fn is_blank(&self) -> bool {
        self.only_tabs() && !matches!(self.fields.len(), 4 | 16)
    }

    /// Drops borders and indentation. Returns the number of cells, 4 or 16, and each field where
    /// they could start: any others are empty, as in a spreadsheet's margins.
    pub fn locate_cells(&mut self) -> Result<(usize, RangeInclusive<usize>), String> {
        let len = self.fields.len();
        let words = self.fields.iter().filter(|field| !field.is_empty()).count();
        let has_borders = self.separators.len() >= 2
            && self.separators.first() == Some(&('|', 1))
            && self.separators.last() == Some(&('|', len - 1))
            && [self.fields[0], self.fields[len - 1]] == ["", ""];
        let mut has_margins = false;
        match len {
            4 => {}
            16 => self.check_grouping()?,
            _ if has_borders => self.fields = self.fields[1..len - 1].to_vec(),
            _ if self.only_tabs() && matches!(words, 4 | 16) => {
                self.fields.retain(|f| !f.is_empty())
            }
            _ => has_margins = matches!(len, 5..=8 | 17),
        }

        let len = self.fields.len();
        let cells = if len < 16 { 4 } else { 16 };
        let wrong_count =
            || format!("found {}, expected 4 in a row or 16 on one line", counted(len, "cell"));
        if len != cells && !has_margins {
            return Err(wrong_count());
        }
        let first = self.fields.iter().position(|field| !field.is_empty()).unwrap_or(len);
        let end =
            self.fields.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1);
        let starts = end.saturating_sub(cells)..=first.min(len - cells);
        if starts.is_empty() { Err(wrong_count()) } else { Ok((cells, starts)) }
    }

    /// In `2 0 2 4; 2 2 2 0; ...` the three semicolons split rows, so they must split them evenly.
    fn check_grouping(&self) -> Result<(), String> {
        for kind in [',', ';', '|', '\t'] {
            let places = || self.separators.iter().filter(|s| s.0 == kind).map(|s| s.1);
            if places().count() == 3 && !places().eq([4, 8, 12]) {
                return Err(format!("{kind:?} splits uneven rows here, expected 4 cells in each"));
            }
        }
        Ok(())
    }
}
