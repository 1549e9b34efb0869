//! The `json` form: boards and lists of boards, one after another.

mod extent;
mod integers;
mod record;

pub use extent::Framer;

use super::comment::Comment;
use super::text::{self, Stretch};
use super::{Entry, Move, Options, cursor, cursor::Cursor};
use crate::fault::{Fault, quoted};
use crate::form::Form;
use extent::{Extent, extent, is_list_of_boards, skip_space};
use record::{BoardText, syntax_fault};
use serde::de::IgnoredAny;

const BOM: &[u8] = "\u{FEFF}".as_bytes();

/// The form of `text`, which starts with a bracket. `None` if that takes more text to tell.
pub fn recognise(text: &[u8], at_end: bool, options: &Options) -> Option<Form> {
    // Text that breaks off while still valid is JSON that was cut short.
    let undecided = at_end.then_some(Form::Json);
    if let Some(inside) = text.strip_prefix(b"{") {
        let form = |byte| if b"\"}".contains(byte) { Form::Json } else { Form::Grid };
        return skip_space(inside).first().map(form).or(undecided);
    }
    // `[]` is JSON, but `[2][ ][2][4]` is a row with brackets around each cell.
    if let Some(end) =
        text[1..].iter().position(|byte| b",[]{".contains(byte)).filter(|&at| text[at + 1] == b']')
    {
        let next = text[end + 2..].iter().find(|byte| !b" |,".contains(byte));
        if next.map_or(!at_end, |&byte| byte == b'[') {
            return next.map(|_| Form::Grid);
        }
    }
    let is_list = is_list_of_boards(text) == Some(true);
    let first = if is_list { skip_space(&text[1..]) } else { text };
    if is_list && !first.starts_with(b"[") {
        return Some(Form::Json);
    }
    let len = match extent(first, is_list.into()) {
        Extent::Whole(len) => len,
        Extent::TooDeep(at) => {
            return Some(syntax_error(&first[..at]).map_or(Form::Json, |_| Form::Grid));
        }
        Extent::Unfinished => return syntax_error(first).map(|_| Form::Grid).or(undecided),
    };
    let (first, after) = first.split_at(len);
    if syntax_error(first).is_some() {
        return Some(Form::Grid);
    }
    // Four cells are a row: all of the BOARD argument, or else the first line of a grid.
    let is_row = !first[1..].contains(&b'[') && first.iter().filter(|&&b| b == b',').count() == 3;
    match (is_row, options.is_argument && skip_space(after).is_empty()) {
        (false, _) => Some(Form::Json),
        (true, true) => undecided,
        (true, false) => Some(Form::Grid),
    }
}

/// An error that no further text could mend.
fn syntax_error(text: &[u8]) -> Option<serde_json::Error> {
    // serde_json calls a number that breaks off, such as `2.`, invalid and not unfinished.
    let unfinished = text.iter().rev().take_while(|byte| b"+-.eE".contains(byte)).count();
    let result = serde_json::from_slice::<IgnoredAny>(&text[..text.len() - unfinished]);
    result.err().filter(|error| !error.is_eof())
}

pub struct JsonReader<'a> {
    options: &'a Options,
    /// The line where the list of boards that is being read began.
    list: Option<u64>,
    /// Whether a value has ended with no comma since.
    after_value: bool,
    /// Whether the input is Markdown, and its last fence closed a block of code.
    after_code: Option<bool>,
    /// The line where the last board, or list of them, ended.
    last_end: Option<u64>,
    /// The prose since the last board.
    stretch: Stretch,
}

impl<'a> JsonReader<'a> {
    pub fn new(options: &'a Options) -> JsonReader<'a> {
        JsonReader {
            options,
            list: None,
            after_value: false,
            after_code: None,
            last_end: None,
            stretch: Stretch::default(),
        }
    }

    pub fn pass_fence(&mut self) {
        self.after_code = Some(self.after_code == Some(false));
    }

    pub fn read(&mut self, cursor: &mut Cursor, out: &mut Vec<Entry>) -> Result<(), Fault> {
        while self.step(cursor, out)? {}
        match self.list.filter(|_| cursor.at_end) {
            Some(line) => Err(Fault::new(
                cursor.line(),
                format!("the input ends, but the list from line {line} is still open: expected ]"),
            )),
            None => Ok(()),
        }
    }

    /// Reads one board, or one thing between boards. False if that has not all arrived.
    fn step(&mut self, cursor: &mut Cursor, out: &mut Vec<Entry>) -> Result<bool, Fault> {
        if !cursor.pass_skipped_lines(self.options)? {
            return Ok(false);
        }
        cursor.advance(cursor.rest.len() - skip_space(cursor.rest).len());
        let in_list = self.list.is_some();
        let needs_comma = in_list && self.after_value;
        if let Some(board) = integers::parse(cursor.rest, self.options).filter(|_| !needs_comma) {
            cursor::check_size(cursor.line(), board.len)?;
            let entry = Entry::new(cursor.line(), &board.cells)?;
            let dir = board.dir.map_or(Move::Missing, Move::Named);
            out.push(Entry { dir, is_record: board.dir.is_some(), ..entry });
            self.pass_board(cursor, board.len);
            return Ok(true);
        }
        match cursor.rest {
            [] => return Ok(false),
            // A printed Python list is JSON too, so a grid's commas pass between boards.
            [b',', ..] if self.after_value => self.after_value = false,
            [b']', ..] if in_list => {
                (self.list, self.after_value, self.last_end) = (None, true, Some(cursor.line()))
            }
            [b'[' | b'{', ..] if needs_comma => {
                return Err(Fault::new(
                    cursor.line(),
                    "invalid JSON: expected a comma between boards",
                ));
            }
            [b'[', ..] if !in_list && is_list_of_boards(cursor.rest) == Some(true) => {
                (self.list, self.after_value) = (Some(cursor.line()), false);
            }
            [b'[' | b'{', ..] => return self.board(cursor, out),
            // Files that were joined keep their byte-order marks.
            rest if rest.starts_with(BOM) => cursor.advance(BOM.len() - 1),
            rest if BOM.starts_with(rest) && !cursor.at_end => return Ok(false),
            _ => return self.other_line(cursor),
        }
        cursor.advance(1);
        Ok(true)
    }

    /// A comment, a remark after a board's closing bracket, or Markdown's fences and prose.
    fn other_line(&mut self, cursor: &mut Cursor) -> Result<bool, Fault> {
        let Some(line) = cursor.next_line()? else { return Ok(false) };
        let (line, text, exponents) = (line.number, &*line.text, self.options.exponents);
        let (comment, is_remark) = (Comment::of(text), self.last_end == Some(line));
        let is_fence = text::is_fence(text);
        let may_be_text =
            self.list.is_none() && (is_fence || is_remark || self.after_code == Some(true));
        if comment == Some(Comment::Spaced) {
            return Ok(true);
        } else if comment.is_none() && !may_be_text {
            let message = format!("found {}, expected a JSON board or record", quoted(text));
            return Err(Fault::new(line, message).or_text());
        } else if comment.is_none() && self.options.strict {
            return Err(Fault::not_strict(line));
        } else if is_fence {
            self.pass_fence();
        } else if is_remark {
            Stretch::default().add_aside(line, text, exponents)?;
        } else {
            self.stretch.add_line(line, text, exponents)?;
        }
        Ok(true)
    }

    fn board(&mut self, cursor: &mut Cursor, out: &mut Vec<Entry>) -> Result<bool, Fault> {
        let (text, start) = (cursor.rest, cursor.position);
        let len = match extent(text, self.list.is_some().into()) {
            Extent::Whole(len) => len,
            Extent::TooDeep(at) => {
                let message = "JSON nested over 8 deep: expected a board, or a list of boards";
                return Err(Fault::new(start.after(&text[..at]).line, message));
            }
            Extent::Unfinished => {
                let message = "the input ends inside this board: expected its closing bracket";
                return match syntax_error(text) {
                    Some(error) => Err(syntax_fault(start, text, &error)),
                    None if cursor.at_end => Err(Fault::new(start.line, message)),
                    None => Ok(false),
                };
            }
        };
        cursor::check_size(start.line, len)?;
        // A single row must be all of the argument, and only its end can show that.
        let is_alone = self.list.is_none() && skip_space(&text[len..]).is_empty();
        let may_be_a_row = self.options.is_argument && is_alone && self.last_end.is_none();
        if may_be_a_row && !cursor.at_end {
            return Ok(false);
        }
        let (options, is_in_list) = (self.options, self.list.is_some());
        out.push(
            BoardText { text: &text[..len], start, options, may_be_a_row, is_in_list }.parse()?,
        );
        self.pass_board(cursor, len);
        Ok(true)
    }

    fn pass_board(&mut self, cursor: &mut Cursor, len: usize) {
        cursor.advance(len);
        self.stretch = Stretch::default();
        (self.after_value, self.last_end) = (true, Some(cursor.line()));
    }
}
