//! Groups a line's tokens into rows, and checks that brackets hold whole boards.

use super::row::Row;
use super::token::{Token, Tokens};
use crate::stream::fault::counted;

const MAX_FIELDS: usize = 4096;
const MAX_DEPTH: usize = 16;

/// What one line leaves for the next.
#[derive(Clone, Default)]
pub struct Brackets {
    /// For each open bracket, the number of rows before it.
    open: Vec<usize>,
    /// The rows so far, counted from the start of a board.
    rows: usize,
    /// The lines so far of a list that wraps, as NumPy prints a flat board.
    wrapped: Vec<Vec<String>>,
}

/// The fields between two brackets, slashes or ends of the line.
#[derive(Default)]
struct Run<'a> {
    /// An empty field is `""`.
    fields: Vec<&'a str>,
    /// Each separator, with the number of fields before it.
    separators: Vec<(char, usize)>,
    has_word: bool,
    /// Whether a word has come since the last separator.
    field_is_filled: bool,
}

impl Brackets {
    pub fn are_open(&self) -> bool {
        !self.open.is_empty()
    }

    /// Adds the rows of `text` to `rows`, when `before` of a board's rows came earlier.
    pub fn read(
        &mut self,
        text: &str,
        (line, before): (u64, usize),
        exponents: bool,
        rows: &mut Vec<Row>,
    ) -> Result<(), String> {
        let mut before = if self.are_open() { self.rows } else { before };
        let (mut run, mut opener) = (Run::default(), None);
        for token in Tokens::new(text, self.are_open()).map(Some).chain([None]) {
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
                    let mut finished = std::mem::take(&mut run);
                    if let Some(mut row) =
                        self.finish(&mut finished, (opener, closer), |fields| {
                            Row::new(fields, line, before, exponents)
                        })?
                    {
                        // Nothing but a row is written inside brackets or between slashes.
                        row.doubt =
                            row.doubt.filter(|_| !self.are_open() && opener.or(closer).is_none());
                        before += row.width / 4;
                        rows.push(row);
                    }
                    self.pass(closer, before)?;
                    opener = closer;
                }
            }
        }
        self.rows = before;
        Ok(())
    }

    /// The row that a run is or completes, if any.
    fn finish(
        &mut self,
        run: &mut Run,
        (opener, closer): (Option<Token>, Option<Token>),
        read: impl Fn(&[&str]) -> Result<Row, String>,
    ) -> Result<Option<Row>, String> {
        // In brackets, a last comma closes a field and opens none: `[2,0,2,]` has three.
        if !run.separators.is_empty() && !self.are_open() {
            run.end_field();
        }
        let is_between_rows = opener == Some(Token::Close) || closer == Some(Token::Open);
        let is_empty_list =
            run.fields.is_empty() && (opener, closer) == (Some(Token::Open), Some(Token::Close));
        let is_row = run.has_word || is_empty_list || !is_between_rows && !run.is_white_space();

        if !self.wrapped.is_empty()
            || self.are_open() && closer.is_none() && run.has_word && !run.is_row()
        {
            self.wrapped
                .extend(is_row.then(|| run.fields.iter().map(|&field| field.into()).collect()));
            let cells: Vec<&str> = self.wrapped.iter().flatten().map(String::as_str).collect();
            // A wrap fills every line but the last, which mistyped rows do not.
            let lengths: Vec<usize> = self.wrapped.iter().map(Vec::len).collect();
            let is_even = lengths.iter().rev().skip(1).all(|&len| len == lengths[0])
                && lengths.last() <= lengths.first();
            if !is_even || cells.len() > 16 {
                return Err(format!(
                    "found lines of {lengths:?} cells in one list, expected 4 in a row or 16 in all"
                ));
            }
            let row = closer.map(|_| read(&cells)).transpose()?;
            if row.is_some() {
                self.wrapped.clear();
            }
            return Ok(row);
        }
        if !is_row {
            return Ok(None);
        }
        let (len, separators) = (run.fields.len(), &run.separators);
        let has_borders = !matches!(len, 0..=2 | 4 | 16)
            && (separators.first(), separators.last()) == (Some(&('|', 1)), Some(&('|', len - 1)))
            && [run.fields[0], run.fields[len - 1]] == ["", ""];
        run.check_grouping()?;
        let mut row = read(&run.fields[usize::from(has_borders)..len - usize::from(has_borders)])?;
        row.has_borders = has_borders;
        Ok(Some(row))
    }

    fn pass(&mut self, bracket: Option<Token>, rows: usize) -> Result<(), String> {
        match bracket {
            Some(Token::Open) if self.open.len() == MAX_DEPTH => {
                return Err(format!("brackets nested over {MAX_DEPTH} deep"));
            }
            Some(Token::Open) => self.open.push(rows),
            Some(Token::Close) => {
                let first = self.open.pop().ok_or("a bracket closes, but none is open")?;
                if rows - first > 1 && !(rows - first).is_multiple_of(4) {
                    return Err(format!("these brackets hold {} rows, expected 4", rows - first));
                }
                if rows - first > 1 && first % 4 != 0 {
                    return Err(format!(
                        "the board before these brackets has {}, expected 4",
                        counted(first % 4, "row")
                    ));
                }
            }
            _ => {}
        }
        Ok(())
    }
}

impl Run<'_> {
    fn end_field(&mut self) {
        if !self.field_is_filled {
            self.fields.push("");
        }
        self.field_is_filled = false;
    }

    fn is_row(&self) -> bool {
        matches!(self.fields.len(), 4 | 16)
    }

    /// Tabs are white space too, unless there are enough for a row of blank cells.
    fn is_white_space(&self) -> bool {
        self.separators.iter().all(|&(separator, _)| separator == '\t')
            && !matches!(self.fields.len(), 4..=8 | 16..=20)
    }

    /// In `2 0 2 4; 2 2 2 0; ...` the three semicolons split rows, so they must split them evenly.
    fn check_grouping(&self) -> Result<(), String> {
        for kind in [',', ';', '|', '\t'].into_iter().filter(|_| self.fields.len() == 16) {
            let places = || self.separators.iter().filter(|s| s.0 == kind).map(|s| s.1);
            if places().count() == 3 && !places().eq([4, 8, 12]) {
                return Err(format!("{kind:?} splits uneven rows here, expected 4 cells in each"));
            }
        }
        Ok(())
    }
}

/// Each place where a literal may follow a name, as in `int b[4][4] = {`.
pub fn after_names(text: &str) -> impl Iterator<Item = &str> {
    let rests = text.match_indices(['=', ':']).take(8).map(|(at, _)| &text[at + 1..]);
    rests.filter(|rest| Tokens::new(rest, false).next() == Some(Token::Open))
}
