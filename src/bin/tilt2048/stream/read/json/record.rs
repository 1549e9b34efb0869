//! One board or record, from its complete JSON text.

use crate::stream::{
    fault::{Fault, counted, quoted},
    read::{Entry, Options, cell, cursor::Position},
};
use serde::Deserialize;
use serde_json::{Map, Value, value::RawValue};
use tilt2048::Direction;

const SAVED_STATE: &str = "this is the original game's saved state, which lists columns of tile \
    objects. Make a board of it with:\n  jq -c '.grid.cells | transpose | map(map(.value // 0))'";

#[derive(Deserialize)]
struct Record<'a> {
    #[serde(borrow)]
    board: &'a RawValue,
    dir: Option<&'a RawValue>,
}

pub struct BoardText<'a> {
    pub text: &'a [u8],
    pub start: Position,
    pub options: Options,
}

impl<'a> BoardText<'a> {
    /// Keeps each value's own text, to read numbers exactly and to place each fault.
    pub fn parse(&self) -> Result<Entry, Fault> {
        let syntax = |error| syntax_fault(self.start, self.text, &error);
        if !self.text.starts_with(b"{") {
            return self.board(serde_json::from_slice(self.text).map_err(syntax)?);
        }
        let Record { board, dir } = serde_json::from_slice(self.text).map_err(|error| {
            match serde_json::from_slice::<Value>(self.text) {
                Ok(value) if value.pointer("/grid/cells").is_some() => {
                    Fault::new(self.start.line, SAVED_STATE)
                }
                Ok(Value::Object(record)) if !record.contains_key("board") => {
                    Fault::new(self.start.line, no_board(&record))
                }
                _ => syntax(error),
            }
        })?;
        let entry = self.board(board)?;
        let dir = dir.map(|dir| self.direction(dir)).transpose()?;
        Ok(Entry { dir, is_record: true, ..entry })
    }

    fn board(&self, value: &'a RawValue) -> Result<Entry, Fault> {
        const SHAPES: &str = "expected a matrix of 4 rows of 4 cells, or a flat list of 16";
        let fault = |at, message: String| Fault::new(self.line_of(at), message);
        let list = |value: &'a RawValue| serde_json::from_str::<Vec<&RawValue>>(value.get()).ok();
        let items = list(value)
            .ok_or_else(|| fault(value, format!("found {}, {SHAPES}", quoted(value.get()))))?;

        let values = match (items.iter().any(|item| item.get().starts_with('[')), items.len()) {
            (false, 16) => items,
            (false, 4) if self.options.is_argument => items,
            (false, len) => {
                return Err(fault(value, format!("found {}, {SHAPES}", counted(len, "cell"))));
            }
            (true, 4) => {
                let row = |(number, row): (u8, &'a RawValue)| {
                    list(row).filter(|cells| cells.len() == 4).ok_or_else(|| {
                        let found = quoted(row.get());
                        fault(
                            row,
                            format!("row {number}: found {found}, expected a list of 4 cells"),
                        )
                    })
                };
                (1..).zip(items).map(row).collect::<Result<Vec<_>, _>>()?.concat()
            }
            (true, len) => {
                return Err(fault(value, format!("found {}, {SHAPES}", counted(len, "row"))));
            }
        };

        let exponent = |(index, value): (usize, &&RawValue)| {
            let text = value.get();
            let text =
                text.strip_prefix('"').and_then(|text| text.strip_suffix('"')).unwrap_or(text);
            let fault = |message| Fault::in_cell(self.line_of(value), index, message);
            cell::parse(text.trim(), self.options.exponents).map_err(fault)
        };
        let cells: Vec<u8> = values.iter().enumerate().map(exponent).collect::<Result<_, _>>()?;
        Entry::new(self.start.line, &cells)
    }

    fn direction(&self, value: &RawValue) -> Result<Direction, Fault> {
        let fault = |message: String| Fault::new(self.line_of(value), message);
        // Engines number the directions differently, so a number would be a guess.
        let name: String = serde_json::from_str(value.get()).map_err(|_| {
            let found = quoted(value.get());
            fault(format!("dir: found {found}, expected \"up\", \"down\", \"left\" or \"right\""))
        })?;
        name.parse().map_err(|error| fault(format!("dir: {error}")))
    }

    /// `value` is borrowed from `self.text`.
    fn line_of(&self, value: &RawValue) -> u64 {
        let offset = value.get().as_ptr().addr() - self.text.as_ptr().addr();
        self.start.after(&self.text[..offset]).line
    }
}

/// Names the keys that a record has, and gives the line that makes `board` of each that may be one.
fn no_board(record: &Map<String, Value>) -> String {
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
    let keys: Vec<String> = record.keys().take(20).map(|key| quoted(key)).collect();
    let lines: String =
        paths.iter().take(8).map(|path| format!("\n  jq -c '.board = {path}'")).collect();
    let cure = match paths[..] {
        [] => "None holds a matrix or 16 cells. A record is {\"board\": ..., \"dir\": \"left\"}",
        _ => "To take the board from another key, pass the input through:",
    };
    format!("missing field `board`: this record has the keys [{}]. {cure}{lines}", keys.join(", "))
}

/// serde_json's message, with its place in `text` turned into a line of the input.
pub fn syntax_fault(start: Position, text: &[u8], error: &serde_json::Error) -> Fault {
    let message = error.to_string();
    let message = message.split(" at line ").next().unwrap_or_default();
    let lines = text.split_inclusive(|&byte| byte == b'\n').take(error.line().saturating_sub(1));
    let offset = lines.map(<[u8]>::len).sum::<usize>() + error.column().saturating_sub(1);
    let (before, after) = text.split_at(offset.min(text.len()));
    let advice = match error.is_data() {
        true => "; a record is {\"board\": ..., \"dir\": \"left\"}".into(),
        false => {
            let near = quoted(&String::from_utf8_lossy(&after[..after.len().min(16)]));
            format!(" near {near}; --from grid reads lists that are not JSON")
        }
    };
    Fault::new(start.after(before).line, format!("invalid JSON: {message}{advice}"))
}
