//! One board or record, from its complete JSON text.

use crate::{
    fault::{Fault, counted, quoted},
    read::{Entry, Move, Options, cell, cursor::Position},
};
use serde::Deserialize;
use serde_json::{Map, Value, value::RawValue};

#[derive(Deserialize)]
struct Record<'a> {
    #[serde(borrow)]
    board: &'a RawValue,
    dir: Option<&'a RawValue>,
}

pub struct BoardText<'a> {
    pub text: &'a [u8],
    pub start: Position,
    pub options: &'a Options,
    /// Whether it is all of the BOARD argument, which may be a single row.
    pub may_be_a_row: bool,
    pub is_in_list: bool,
}

impl<'a> BoardText<'a> {
    /// Keeps each value's own text, to read numbers exactly and to place each fault.
    pub fn parse(&self) -> Result<Entry, Fault> {
        let syntax = |error: serde_json::Error| syntax_fault(self.start, self.text, &error);
        if !self.text.starts_with(b"{") {
            return self.board(serde_json::from_slice(self.text).map_err(syntax)?);
        }
        let Record { board, dir } = serde_json::from_slice(self.text).map_err(|error| {
            match serde_json::from_slice::<Value>(self.text) {
                Ok(value) if value.pointer("/grid/cells").is_some() => {
                    let message = "this is the original game's saved state, which lists columns";
                    let filter = ".grid.cells | transpose | map(map(.value // 0))";
                    Fault::new(self.start.line, message).with_help(through_jq(filter))
                }
                Ok(Value::Object(record)) if !record.contains_key("board") => {
                    no_board(self.start.line, &record, self.is_in_list)
                }
                _ => syntax(error),
            }
        })?;
        let entry = self.board(board)?;
        let dir = dir.map(|dir| self.direction(dir)).transpose()?.unwrap_or(Move::Missing);
        Ok(Entry { dir, is_record: true, ..entry })
    }

    fn board(&self, value: &'a RawValue) -> Result<Entry, Fault> {
        let values = self.cell_values(value)?;
        let exponents = self.options.exponents;
        let texts: Vec<&str> = values.iter().map(|value| unquoted(value)).collect();
        if let Some(fault) = cell::first_fault(&texts, 0, |at| self.line_of(values[at]), exponents)
        {
            return Err(fault);
        }
        let cells: Vec<u8> =
            texts.iter().filter_map(|text| cell::exponent_of(text, exponents)).collect();
        Entry::new(self.start.line, &cells)
    }

    /// The 16 values of a matrix or a flat list, or the 4 of a single row.
    fn cell_values(&self, board: &'a RawValue) -> Result<Vec<&'a RawValue>, Fault> {
        const SHAPES: &str = "expected 4 rows of 4 cells, or a flat list of 16: boards are 4x4";
        let wrong_shape = |found: String| {
            Err(Fault::new(self.line_of(board), format!("found {found}, {SHAPES}")).or_text())
        };
        let Some(items) = items_of(board) else {
            return wrong_shape(quoted(board.get()));
        };
        let is_matrix = items.iter().any(|item| item.get().starts_with('['));
        match (is_matrix, items.len()) {
            (true, 4) => {
                let rows = (1..).zip(items).map(|(number, row)| self.row(number, row));
                Ok(rows.collect::<Result<Vec<_>, _>>()?.concat())
            }
            (true, len) => wrong_shape(counted(len, "row")),
            (false, 16) => Ok(items),
            (false, 4) if self.may_be_a_row => Ok(items),
            (false, len) => {
                let exponents = self.options.exponents;
                match items.iter().find(|item| !cell::is_cell_or_number(unquoted(item), exponents))
                {
                    Some(item) => Err(cell::fault(unquoted(item), self.line_of(item), exponents)),
                    None => wrong_shape(counted(len, "cell")),
                }
            }
        }
    }

    fn row(&self, number: u8, row: &'a RawValue) -> Result<Vec<&'a RawValue>, Fault> {
        items_of(row).filter(|cells| cells.len() == 4).ok_or_else(|| {
            let found = quoted(row.get());
            let message =
                format!("row {number}: found {found}, expected a list of 4 cells: boards are 4x4");
            Fault::new(self.line_of(row), message)
        })
    }

    fn direction(&self, value: &RawValue) -> Result<Move, Fault> {
        let name = serde_json::from_str(value.get()).unwrap_or_else(|_| value.get().to_owned());
        self.options.recorded_move(&name, self.line_of(value), "dir")
    }

    /// `value` is borrowed from `self.text`.
    fn line_of(&self, value: &RawValue) -> u64 {
        let offset = value.get().as_ptr().addr() - self.text.as_ptr().addr();
        self.start.after(&self.text[..offset]).line
    }
}

/// `None` unless the value is a list.
fn items_of(value: &RawValue) -> Option<Vec<&RawValue>> {
    serde_json::from_str(value.get()).ok()
}

/// A cell's text, which may be a number in a string.
fn unquoted(value: &RawValue) -> &str {
    let text = value.get();
    let inside = text.strip_prefix('"').and_then(|text| text.strip_suffix('"'));
    inside.unwrap_or(text).trim()
}

fn through_jq(filter: &str) -> String {
    format!("pass the input through jq -c '{filter}'")
}

/// Its help makes `board` of each key that may be one.
fn no_board(line: u64, record: &Map<String, Value>, is_in_list: bool) -> Fault {
    fn find(record: &Map<String, Value>, path: &str, paths: &mut Vec<String>) {
        for (key, value) in record {
            let is_plain = key.starts_with(|c: char| c.is_ascii_alphabetic())
                && key.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
            let name = if is_plain {
                key.clone()
            } else {
                Value::from(&**key).to_string().replace('\'', "\\u0027")
            };
            match value {
                Value::Object(inner) => find(inner, &format!("{path}.{name}"), paths),
                Value::Array(items)
                    if items.len() == 16 || items.len() == 4 && items[0].is_array() =>
                {
                    paths.push(format!("{path}.{name}"));
                }
                _ => {}
            }
        }
    }
    let mut paths = Vec::new();
    find(record, "", &mut paths);
    let fault = Fault::new(line, "missing field `board` in this record");
    let each = if is_in_list { ".[] | " } else { "" };
    let filters = paths.iter().take(3).map(|path| through_jq(&format!("{each}.board = {path}")));
    match filters.reduce(|first, other| format!("{first}, or {other}")) {
        Some(help) => fault.with_help(help),
        None => fault.or_text(),
    }
}

/// serde_json's message, with its place in `text` turned into a line of the input.
pub fn syntax_fault(start: Position, text: &[u8], error: &serde_json::Error) -> Fault {
    let message = error.to_string();
    let message = message.split(" at line ").next().unwrap_or_default();
    let lines = text.split_inclusive(|&byte| byte == b'\n').take(error.line().saturating_sub(1));
    let offset = lines.map(<[u8]>::len).sum::<usize>() + error.column().saturating_sub(1);
    let (before, after) = text.split_at(offset.min(text.len()));
    let near = quoted(&String::from_utf8_lossy(&after[..after.len().min(16)]));
    Fault::new(start.after(before).line, format!("invalid JSON: {message} near {near}")).or_text()
}
