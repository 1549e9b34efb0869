//! Turns bytes into boards as they arrive. No reader does any input or output of its own.

mod cell;
mod columns;
mod cursor;
mod dir_names;
mod grid;
mod json;
mod text;
mod uncoloured;
mod word;

pub use columns::Columns;
pub use dir_names::DirNames;

use crate::{fault::Fault, form::Form};
use cursor::{Cursor, Position};
use grid::GridReader;
use json::{Framer, JsonReader};
use regex::Regex;
use std::num::NonZeroUsize;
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
}

impl Options {
    fn skips(&self, line: &str) -> bool {
        self.skip.iter().any(|pattern| pattern.is_match(line))
    }
}

/// A board, and what came with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub board: WideBoard,
    /// The line that it starts on.
    pub line: u64,
    pub dir: Option<Direction>,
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
        Ok(Entry { board, line, dir: None, is_record: false, is_one_row: cells.len() == 4 })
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
    /// The start of a line or of a JSON value whose end has not arrived.
    pending: Vec<u8>,
    /// The length of `pending` when it was last read, and how far its brackets are followed.
    last_read: usize,
    framer: Framer,
    position: Position,
    found_a_board: bool,
    has_nul: bool,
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
            pending: Vec::new(),
            last_read: 0,
            framer: Framer::default(),
            position: Position::START,
            found_a_board: false,
            has_nul: false,
        }
    }

    /// The form of the boards read so far.
    pub fn form(&self) -> Form {
        self.form.unwrap_or(Form::Grid)
    }

    /// Adds the boards that `bytes` completes to `out`, up to the first fault.
    pub fn feed(&mut self, bytes: &[u8], at_end: bool, out: &mut Vec<Entry>) -> Result<(), Fault> {
        const UTF_16: &str = "the input has NUL bytes: if it is UTF-16, it needs a byte-order mark";
        self.has_nul |= !self.found_a_board && bytes.contains(&0);
        let result = self.read(bytes, at_end, out);
        result.map_err(|fault| fault.with_note(self.has_nul.then_some(UTF_16)))
    }

    fn read(&mut self, bytes: &[u8], at_end: bool, out: &mut Vec<Entry>) -> Result<(), Fault> {
        self.uncoloured.append(bytes, at_end, &mut self.pending);
        if !at_end && !self.is_worth_reading(bytes) {
            return Ok(());
        }
        let mut cursor = Cursor { rest: &self.pending, position: self.position, at_end };
        let before = out.len();
        if self.form.is_none() {
            self.form = recognise(&mut cursor, self.options, &mut self.json)?;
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
            return Err(Fault::new(cursor.line(), "no board in the input"));
        }
        self.position = cursor.position;
        self.pending.drain(..self.pending.len() - cursor.rest.len());
        (self.last_read, self.framer) = (self.pending.len(), Framer::default());
        Ok(())
    }

    /// A long line or record is read again only if it may have ended, or has doubled. Reading it
    /// for every small piece would take quadratic time.
    fn is_worth_reading(&mut self, new: &[u8]) -> bool {
        const SHORT: usize = 4096;
        if self.last_read < SHORT || self.pending.len() > cursor::MAX_TEXT.min(2 * self.last_read) {
            return true;
        }
        let indent =
            self.pending.iter().take(SHORT).take_while(|byte| b" \t".contains(byte)).count();
        match (self.form, &self.pending[indent..]) {
            (None | Some(Form::Json), json @ [b'[' | b'{', ..]) if self.options.skip.is_empty() => {
                self.framer.may_have_ended(json, self.form.is_none())
            }
            _ => new.iter().any(|byte| b"\r\n".contains(byte)),
        }
    }
}

/// Whether all of `text` reads as boards. A hint uses it to try its own advice.
fn reads_as(form: Form, text: &[u8], options: &Options) -> bool {
    let options = Options { from: Some(form), is_argument: false, ..options.clone() };
    Reader::new(&options).feed(text, true, &mut Vec::new()).is_ok()
}

/// JSON if the first board is valid JSON, and otherwise a grid. `None` until that is clear.
fn recognise(
    cursor: &mut Cursor,
    options: &Options,
    json: &mut JsonReader,
) -> Result<Option<Form>, Fault> {
    loop {
        if !cursor.pass_skipped_lines(options)? {
            return Ok(None);
        }
        cursor.finish_line_break();
        // JSON need not have a line break for any length, so this cannot wait for one.
        let indent = cursor.rest.iter().take_while(|byte| b" \t".contains(byte)).count();
        if let start @ [b'[' | b'{', ..] = &cursor.rest[indent..] {
            return Ok(json::recognise(start, cursor.at_end, options));
        }
        let mut ahead = *cursor;
        match ahead.next_line()? {
            Some(line) if grid::has_no_content(&line.text) => *cursor = ahead,
            Some(line) if text::is_fence(&line.text) && !options.strict => {
                json.pass_fence();
                *cursor = ahead;
            }
            Some(_) => return Ok(Some(Form::Grid)),
            None => return Ok(None),
        }
    }
}
