//! Groups a line's tokens into rows, and checks that brackets hold whole boards.

use super::label;
use super::row::{Place, Row};
use super::run::Run;
use crate::stream::fault::{Fault, Kind, counted};
use crate::stream::read::cell;
use crate::stream::read::text::fields::{BRACKETS, SPACES, Shape};
use crate::stream::read::text::lookalike::hides_cells;
use crate::stream::read::text::token::{Token, Tokens};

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

/// What a line holds, once its label and its comment are gone.
#[derive(Clone, Default)]
pub struct Content {
    pub rows: Vec<Row>,
    /// The first text between or after the rows that was dropped.
    pub remark: Option<String>,
    /// Whether a slash, a comma or a semicolon joins its rows, as it does those of one board.
    pub is_list: bool,
    /// Whether an arrow leads from one row to another in the middle of a board.
    pub has_arrow: bool,
}

impl Brackets {
    pub fn are_open(&self) -> bool {
        !self.open.is_empty()
    }

    pub fn read(&mut self, text: &str, place: Place) -> Result<Content, Fault> {
        if !self.are_open() {
            self.rows = place.row;
        }
        let mut tokens = Tokens::new(text, self.are_open());
        let mut content = Content::default();
        // What follows the last whole literal, and the number of rows up to there.
        let mut tail: Option<(&str, usize)> = None;
        let mut previous = Run::default();
        loop {
            let run = Run::next(&mut tokens, previous.closer, self.are_open(), place.line)?;
            if let Err(fault) = self.take(&run, &previous, place, &mut content) {
                let is_harmless = |&(text, _): &(&str, _)| !hides_cells(text, place.exponents);
                let (remark, rows) = tail.filter(is_harmless).ok_or(fault)?;
                *self = Brackets::default();
                content.rows.truncate(rows);
                content.remark.get_or_insert_with(|| remark.into());
                return Ok(content);
            }
            match run.closer {
                None => return Ok(content),
                Some(Token::Close) if !self.are_open() => {
                    tail = Some((tokens.rest, content.rows.len()));
                }
                _ => {}
            }
            previous = run;
        }
    }

    /// Takes a run of fields, and the bracket after it.
    fn take(
        &mut self,
        run: &Run,
        previous: &Run,
        place: Place,
        content: &mut Content,
    ) -> Result<(), Fault> {
        let place = Place { row: self.rows, ..place };
        let is_remark = run.is_remark(place.exponents);
        if !self.are_open() {
            let attribute = run.attribute.filter(|&word| word != ">");
            if let Some(remark) = attribute.or(run.first_word().filter(|_| is_remark)) {
                content.remark.get_or_insert_with(|| remark.into());
            }
            content.is_list |= run.joins_a_list();
        }

        let is_row = !is_remark && !run.is_only_punctuation();
        if let Some(mut row) = self.row_of(run, is_row, place)? {
            if previous.is_remark(place.exponents) {
                row.meaning = label::meaning(&previous.fields.join(" "));
            }
            let is_mid_board = !content.rows.is_empty() && !self.rows.is_multiple_of(4);
            content.has_arrow |= is_mid_board && previous.has_arrow();
            self.rows += row.height();
            content.rows.push(row);
        }
        match run.closer {
            Some(Token::Open) => self.open_bracket(place.line),
            Some(Token::Close) => self.close_bracket(place.line),
            _ => Ok(()),
        }
    }

    /// The row that a run is or completes, if any.
    fn row_of(&mut self, run: &Run, is_row: bool, place: Place) -> Result<Option<Row>, Fault> {
        let is_unfinished_list = self.are_open()
            && run.closer.is_none()
            && run.first_word().is_some()
            && !matches!(run.fields.len(), 4 | 16);
        if !self.wrapped.is_empty() || is_row && is_unfinished_list {
            self.wrap(run, is_row, place)?;
            if run.closer.is_none() {
                return Ok(None);
            }
            let cells = std::mem::take(&mut self.wrapped).concat();
            let fields: Vec<&str> = cells.iter().map(String::as_str).collect();
            return self.new_row(&fields, run, place).map(Some);
        }
        if !is_row {
            return Ok(None);
        }
        run.check_even_rows(place.line)?;
        self.new_row(&run.fields, run, place).map(Some)
    }

    fn new_row(&self, fields: &[&str], run: &Run, place: Place) -> Result<Row, Fault> {
        let separator = match self.are_open() {
            true => BRACKETS,
            false => run.first_separator().unwrap_or(SPACES),
        };
        let shape = Shape { separator, has_borders: false, len: fields.len() };
        let mut row = Row::new(fields, shape, place)?;
        // Nothing but a row is written inside brackets or between slashes.
        if self.are_open() || run.opener.is_some() || run.closer.is_some() {
            row.doubt = None;
        }
        Ok(row)
    }

    /// Adds a line to a wrapped list. A wrap fills each line but the last, which mistyped rows do
    /// not.
    fn wrap(&mut self, run: &Run, is_row: bool, place: Place) -> Result<(), Fault> {
        for field in &run.fields {
            cell::parse(field, place.line, place.exponents)?;
        }
        if is_row {
            self.wrapped.push(run.fields.iter().map(|&field| field.into()).collect());
        }
        let lengths: Vec<usize> = self.wrapped.iter().map(Vec::len).collect();
        let Some((last, earlier)) = lengths.split_last() else { return Ok(()) };
        let is_even = earlier.iter().all(|&len| len == lengths[0]) && *last <= lengths[0];
        if is_even && lengths.iter().sum::<usize>() <= 16 {
            return Ok(());
        }
        let message = format!(
            "found lines of {lengths:?} cells in one list, expected 4 or 16 in all: boards are 4x4"
        );
        Err(Fault::new(place.line, message))
    }

    fn open_bracket(&mut self, line: u64) -> Result<(), Fault> {
        if self.open.len() == MAX_DEPTH {
            let message = format!("brackets nested over {MAX_DEPTH} deep");
            return Err(Fault::new(line, message));
        }
        self.open.push(self.rows);
        Ok(())
    }

    /// Brackets hold a single row, or whole boards that start where a board starts.
    fn close_bracket(&mut self, line: u64) -> Result<(), Fault> {
        let Some(rows_before) = self.open.pop() else {
            let message = "a bracket closes, but none is open";
            return Err(Fault::of_kind(line, Kind::UnopenedBracket, message));
        };
        let held = self.rows - rows_before;
        let message = match (held % 4, rows_before % 4) {
            _ if held < 2 => return Ok(()),
            (0, 0) => return Ok(()),
            (0, before) => {
                let before = counted(before, "row");
                format!("the board before these brackets has {before}, expected 4")
            }
            _ => format!("these brackets hold {held} rows, expected 4: boards are 4x4"),
        };
        Err(Fault::new(line, message))
    }
}
