//! Turns bytes into boards as they arrive. No reader does any input or output of its own.

pub(crate) mod cell;
mod columns;
pub(crate) mod comment;
mod cursor;
mod dir_names;
mod grid;
mod json;
mod seen;
pub(crate) mod text;
mod uncoloured;
pub(crate) mod word;

pub use columns::Columns;
pub use dir_names::DirNames;

use crate::fault::{Fault, quoted};
use crate::form::Form;
use cursor::Cursor;
use grid::GridReader;
use json::{Framer, JsonReader};
use regex::Regex;
use seen::Seen;
use std::{fmt::Display, num::NonZeroUsize};
use tilt2048::{Direction, WideBoard};
use uncoloured::Uncoloured;
use word::WordReader;

#[derive(Clone, Default)]
pub struct Options {
    /// The command line's.
    pub direction: Option<Direction>,
    pub from: Option<Form>,
    pub exponents: bool,
    pub columns: Option<Columns>,
    /// Counted from 1.
    pub dir_column: Option<NonZeroUsize>,
    pub dir_names: DirNames,
    pub skip: Vec<Regex>,
    pub strict: bool,
    /// Whether the input is the BOARD argument, which may be a single row.
    pub is_argument: bool,
    /// Whether a move that names no direction is left for the caller to judge.
    pub takes_any_move: bool,
}

impl Options {
    fn skips(&self, line: &str) -> bool {
        self.skip.iter().any(|pattern| pattern.is_match(line))
    }

    /// The move that `name` stands for. `place` is its key or its column.
    fn recorded_move(&self, name: &str, line: u64, place: impl Display) -> Result<Move, Fault> {
        match self.dir_names.find(name) {
            Some(dir) => Ok(Move::Named(dir)),
            None if self.takes_any_move && name.is_empty() => Ok(Move::Missing),
            None if self.takes_any_move => Ok(Move::Unknown),
            None => Err(self.dir_names.fault(line, &format!("{place}: found {}", quoted(name)))),
        }
    }
}

/// The move that the input records beside a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Missing,
    Named(Direction),
    /// A word that names no direction, such as `N/A`.
    Unknown,
}

/// A board, and what came with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub board: WideBoard,
    /// The line that it starts on.
    pub line: u64,
    pub dir: Move,
    /// Whether it came in a JSON object.
    pub is_record: bool,
    /// Whether only the top row was given.
    pub is_one_row: bool,
}

impl Entry {
    /// `cells` is the exponents of a board or of one row.
    fn new(line: u64, cells: &[u8]) -> Result<Entry, Fault> {
        let mut exponents = [0; 16];
        exponents[..cells.len()].copy_from_slice(cells);
        let board =
            WideBoard::from_exponents(exponents).map_err(|error| Fault::new(line, error))?;
        Ok(Entry {
            board,
            line,
            dir: Move::Missing,
            is_record: false,
            is_one_row: cells.len() == 4,
        })
    }
}

pub struct Reader<'a> {
    options: &'a Options,
    /// Unknown until the first board's text shows it.
    form: Option<Form>,
    uncoloured: Uncoloured,
    grid: GridReader<'a>,
    json: JsonReader<'a>,
    words: WordReader,
    pub(crate) seen: Seen,
    /// The length of the unfinished line or JSON value when it was last read, and how far its
    /// brackets are followed.
    last_read: usize,
    framer: Framer,
    found_a_board: bool,
}

impl<'a> Reader<'a> {
    pub fn new(options: &'a Options) -> Reader<'a> {
        Reader {
            options,
            form: options.from.or(options.columns.map(|_| Form::Grid)),
            uncoloured: Uncoloured::default(),
            grid: GridReader::new(options),
            words: WordReader::default(),
            json: JsonReader::new(options),
            seen: Seen::new(),
            last_read: 0,
            framer: Framer::default(),
            found_a_board: false,
        }
    }

    /// The form of the boards read so far.
    pub fn form(&self) -> Form {
        self.form.unwrap_or(Form::Grid)
    }

    /// Adds the boards that `bytes` completes to `out`, up to the first fault.
    pub fn feed(&mut self, bytes: &[u8], at_end: bool, out: &mut Vec<Entry>) -> Result<(), Fault> {
        self.uncoloured.append(bytes, at_end, &mut self.seen.bytes);
        if !at_end && !self.is_worth_reading(bytes) {
            return Ok(());
        }
        let mut cursor = self.seen.unread(at_end);
        let before = out.len();
        if self.form.is_none() {
            self.form = recognise(&mut cursor, self.options, &mut self.grid, &mut self.json)?;
        }
        match self.form {
            Some(Form::Grid) => self.grid.read(&mut cursor, out)?,
            Some(Form::Json) => self.json.read(&mut cursor, out)?,
            Some(form @ (Form::Hex | Form::Bits)) => {
                self.words.read(form, self.options, &mut cursor, out)?;
            }
            None => {}
        }
        cursor::check_size(cursor.line(), cursor.rest.len())?;

        self.found_a_board |= out.len() > before;
        if at_end && !self.found_a_board {
            let help =
                "give four rows of four cells, such as 2 0 2 4 / 2 2 2 0 / 4 4 4 4 / 0 0 0 0";
            return Err(Fault::new(cursor.line(), "no board in the input").with_help(help));
        }
        (self.last_read, self.framer) = (cursor.rest.len(), Framer::default());
        self.seen.pass_to(cursor.position);
        Ok(())
    }

    /// A long line or record is read again only if it may have ended, or has doubled. Reading it
    /// for every small piece would take quadratic time.
    fn is_worth_reading(&mut self, new: &[u8]) -> bool {
        const SHORT: usize = 4096;
        let pending = self.seen.unread(false).rest;
        if self.last_read < SHORT || pending.len() > cursor::MAX_TEXT.min(2 * self.last_read) {
            return true;
        }
        let indent = pending.iter().take(SHORT).take_while(|byte| b" \t".contains(byte)).count();
        match (self.form, &pending[indent..]) {
            (None | Some(Form::Json), json @ [b'[' | b'{', ..]) if self.options.skip.is_empty() => {
                self.framer.may_have_ended(json, self.form.is_none())
            }
            _ => new.iter().any(|byte| b"\r\n".contains(byte)),
        }
    }
}

/// JSON if the first board is valid JSON, and otherwise a grid. `None` until that is clear.
fn recognise(
    cursor: &mut Cursor,
    options: &Options,
    grid: &mut GridReader,
    json: &mut JsonReader,
) -> Result<Option<Form>, Fault> {
    loop {
        cursor.finish_line_break();
        let indent = cursor.rest.iter().take_while(|byte| b" \t".contains(byte)).count();
        let start = &cursor.rest[indent..];
        let may_be_json = matches!(start, [b'[' | b'{', ..]);
        // JSON need not have a line break for any length, so this waits for one only if it must.
        if may_be_json && options.skip.is_empty() {
            return Ok(json::recognise(start, cursor.at_end, options));
        }
        let mut ahead = *cursor;
        let Some(line) = ahead.next_line()? else { return Ok(None) };
        if options.skips(&line.text) || grid::has_no_content(&line.text) {
            grid.read_line(&line)?;
        } else if text::is_fence(&line.text) && !options.strict {
            json.pass_fence();
        } else if may_be_json {
            return Ok(json::recognise(start, cursor.at_end, options));
        } else {
            return Ok(Some(Form::Grid));
        }
        *cursor = ahead;
    }
}
