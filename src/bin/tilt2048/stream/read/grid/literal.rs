//! Groups a line's tokens into rows, and checks that brackets hold whole boards.

use super::token::{Token, Tokens};
use super::{row::Place, row::Row, table::Shape, text::holds_a_row};
use crate::stream::{fault::counted, read::cell};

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
    opener: Option<Token<'a>>,
    /// An empty field is `""`.
    fields: Vec<&'a str>,
    /// Each separator, with the number of fields before it.
    separators: Vec<(char, usize)>,
}

impl Brackets {
    pub fn are_open(&self) -> bool {
        !self.open.is_empty()
    }

    pub fn read(&mut self, text: &str, place: Place) -> Result<Vec<Row>, String> {
        self.rows = if self.are_open() { self.rows } else { place.row };
        let (mut rows, mut run) = (Vec::new(), Run::default());
        // `tail` is what follows the last whole literal, and the number of rows up to there.
        let (mut tokens, mut tail) = (Tokens::new(text, self.are_open()), None);
        loop {
            let token = tokens.next();
            match token {
                _ if run.fields.len() > MAX_FIELDS => {
                    Err(format!("found over {MAX_FIELDS} cells"))?
                }
                Some(Token::Word(word)) => run.fields.push(word),
                Some(Token::Separator(separator)) => run.end_field(separator),
                _ => {
                    let next = Run { opener: token, ..Run::default() };
                    let row = self.finish(std::mem::replace(&mut run, next), token, place);
                    rows.extend(row.iter().flatten());
                    match (row.and_then(|row| self.pass(row, token)), tail) {
                        (Ok(()), _) if token.is_some() => {}
                        (Err(_), Some((rest, len))) if !holds_a_row(rest, place.exponents) => {
                            *self = Brackets::default();
                            return Ok(rows[..len].to_vec());
                        }
                        (result, _) => return result.map(|()| rows),
                    }
                }
            }
            if token == Some(Token::Close) && !self.are_open() {
                tail = Some((tokens.rest, rows.len()));
            }
        }
    }

    /// The row that a run is or completes, if any.
    fn finish(
        &mut self,
        mut run: Run,
        closer: Option<Token>,
        at: Place,
    ) -> Result<Option<Row>, String> {
        // In brackets, a last comma closes a field and opens none: `[2,0,2,]` has three.
        if !self.are_open() && run.separators.last().is_some_and(|s| s.1 == run.fields.len()) {
            run.fields.push("");
        }
        let (len, separators, exponents) = (run.fields.len(), &run.separators, at.exponents);
        let has_word = run.fields.iter().any(|field| !field.is_empty());
        let is_remark = run.opener == Some(Token::Close)
            && run.fields.iter().any(|field| !cell::is_cell(field, exponents))
            && !holds_a_row(&run.fields.join(" "), exponents);
        // Tabs are white space too, unless there are enough for a row of blank cells.
        let is_white_space =
            separators.iter().all(|s| s.0 == '\t') && !matches!(len, 4..=8 | 16..=20);
        let is_between_rows = run.opener == Some(Token::Close) || closer == Some(Token::Open);
        let is_row = !is_remark && (has_word || !is_between_rows && !is_white_space);

        let separator = if self.are_open() { '[' } else { separators.first().map_or(' ', |s| s.0) };
        let read = |fields: &[&str]| {
            let shape = Shape { separator, has_borders: false, len: fields.len() };
            let row = Row::new(fields, shape, Place { row: self.rows, ..at })?;
            // Nothing but a row is written inside brackets or between slashes.
            let may_be_other = separator != '[' && run.opener.or(closer).is_none();
            Ok(Some(Row { doubt: row.doubt.filter(|_| may_be_other), ..row }))
        };
        if !self.wrapped.is_empty()
            || self.are_open() && closer.is_none() && is_row && has_word && !matches!(len, 4 | 16)
        {
            run.fields.iter().try_for_each(|field| cell::parse(field, exponents).map(drop))?;
            let fields = run.fields.iter().map(|&field| field.into());
            self.wrapped.extend(is_row.then(|| fields.collect()));
            // A wrap fills every line but the last, which mistyped rows do not.
            let lengths: Vec<usize> = self.wrapped.iter().map(Vec::len).collect();
            let is_even = lengths.iter().rev().skip(1).all(|&len| len == lengths[0]);
            if !is_even || lengths.last() > lengths.first() || lengths.iter().sum::<usize>() > 16 {
                Err(format!(
                    "found lines of {lengths:?} cells in one list, expected 4 or 16 in all"
                ))?;
            }
            let Some(_) = closer else { return Ok(None) };
            let cells = std::mem::take(&mut self.wrapped).concat();
            return read(&cells.iter().map(String::as_str).collect::<Vec<_>>());
        }
        // In `2 0 2 4; 2 2 2 0; ...` the three semicolons split rows, so they must split them evenly.
        for kind in [',', ';', '|', '\t'].into_iter().filter(|_| is_row && len == 16) {
            let places = || separators.iter().filter(|s| s.0 == kind).map(|s| s.1);
            if places().count() == 3 && !places().eq([4, 8, 12]) {
                return Err(format!("{kind:?} splits uneven rows here, expected 4 cells in each"));
            }
        }
        if is_row { read(&run.fields) } else { Ok(None) }
    }

    /// Takes a run's row, and the bracket after it.
    fn pass(&mut self, row: Option<Row>, bracket: Option<Token>) -> Result<(), String> {
        self.rows += row.map_or(0, |row| row.width / 4);
        self.open.extend((bracket == Some(Token::Open)).then_some(self.rows));
        let first = match bracket {
            Some(Token::Close) => self.open.pop().ok_or("a bracket closes, but none is open")?,
            _ if self.open.len() > MAX_DEPTH => {
                Err(format!("brackets nested over {MAX_DEPTH} deep"))?
            }
            _ => return Ok(()),
        };
        let (held, before) = (self.rows - first, counted(first % 4, "row"));
        match (held % 4, first % 4) {
            _ if held < 2 => Ok(()),
            (0, 0) => Ok(()),
            (0, _) => Err(format!("the board before these brackets has {before}, expected 4")),
            _ => Err(format!("these brackets hold {held} rows, expected 4")),
        }
    }
}

impl Run<'_> {
    fn end_field(&mut self, separator: char) {
        if self.fields.len() == self.separators.last().map_or(0, |s| s.1) {
            self.fields.push("");
        }
        self.separators.push((separator, self.fields.len()));
    }
}
