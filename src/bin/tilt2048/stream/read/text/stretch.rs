//! Watches a stretch of skipped lines. A board is lost only if all of it is skipped, so the stretch
//! is judged as a whole: it is a fault if it holds four rows' worth of fields that look like cells.

use super::fields::Fields;
use super::lookalike::{is_board_in_rows, is_word};
use super::marks::{after_labels, before_comment, names_a_row};
use super::token::{Token, Tokens, words};
use crate::stream::fault::Fault;
use crate::stream::read::cell;

/// A field, and the number of its line.
type Placed = (u64, String);

#[derive(Default)]
pub struct Stretch {
    /// The fields of the latest consecutive lines that look like rows, 16 at most.
    recent: Vec<Placed>,
    /// The words so far of a list in brackets, which may wrap over lines.
    open_list: Option<Vec<Placed>>,
}

impl Stretch {
    /// A row was read, so the stretch has ended.
    #[inline]
    pub fn clear(&mut self) {
        self.recent.clear();
        self.open_list = None;
    }

    /// Takes a skipped line. `in_table` is its fields in the columns of the table's cells, if
    /// known.
    pub fn add(
        &mut self,
        line: u64,
        text: &str,
        in_table: Option<&[&str]>,
        exponents: bool,
    ) -> Result<(), Fault> {
        let mut rows = self.lists_in(line, text);
        if rows.is_empty() {
            let fields = in_table.map_or_else(|| own_fields(text, exponents), <[_]>::to_vec);
            if fields.len() == 4 {
                rows.push(fields.into_iter().map(|field| (line, field.into())).collect());
            } else if self.open_list.is_none() && !words(text).is_empty() {
                self.recent.clear();
            }
        }
        let has_a_name =
            || !names_a_row(text) && text.split(|c: char| !c.is_alphabetic()).any(is_word);
        for row in rows {
            self.recent.extend(row);
            self.recent.drain(..self.recent.len().saturating_sub(16));
            self.check(has_a_name(), exponents)?;
        }
        Ok(())
    }

    /// The lists in brackets that end on this line, and are as long as a row or a board.
    fn lists_in(&mut self, line: u64, text: &str) -> Vec<Vec<Placed>> {
        let mut lists = Vec::new();
        for token in Tokens::new(text, false) {
            match (token, &mut self.open_list) {
                (Token::Open, _) => self.open_list = Some(Vec::new()),
                (Token::Close, _) => lists.extend(self.open_list.take()),
                (Token::Word(word), Some(list)) if list.len() < 16 => {
                    list.push((line, word.into()))
                }
                (Token::Word(_), _) => self.open_list = None,
                _ => {}
            }
        }
        lists.retain(|list| matches!(list.len(), 4 | 16));
        lists
    }

    /// `has_a_name` is about the last line.
    fn check(&self, has_a_name: bool, exponents: bool) -> Result<(), Fault> {
        let fields: Vec<&str> = self.recent.iter().map(|(_, field)| field.as_str()).collect();
        if fields.len() < 16 || !is_board_in_rows(&fields, has_a_name, exponents) {
            return Ok(());
        }
        let (first, last) = (self.recent[0].0, self.recent[15].0);
        let shaped = match first == last {
            true => "this line is shaped like a board".into(),
            false => format!("lines {first} to {last} are shaped like a board"),
        };
        let Some(at) = fields.iter().position(|field| !cell::is_cell(field, exponents)) else {
            return Err(Fault::new(first, format!("{shaped}, with text in it")));
        };
        let fault = cell::fault(fields[at], self.recent[at].0, exponents).in_cell(at);
        let reads_otherwise = || fields.iter().all(|field| cell::is_cell(field, !exponents));
        let hint = cell::exponents_hint(&fault, exponents, reads_otherwise);
        Err(fault.with_note(Some(shaped)).with_note(hint))
    }
}

/// A line's fields, without its label, its comment, a margin or an index.
fn own_fields(text: &str, exponents: bool) -> Vec<&str> {
    let rest = after_labels(before_comment(text), exponents);
    let mut fields = Fields::of(rest).all;
    if fields.len() > 4 && fields.last() == Some(&"") {
        fields.pop();
    }
    if fields.len() == 5 && fields[0].bytes().all(|byte| byte.is_ascii_digit()) {
        fields.remove(0);
    }
    match fields.len() {
        4 => fields,
        // Brackets may draw each cell: `[2k][4][ ][8]`.
        _ if rest.contains(['[', '(']) => words(rest),
        _ => fields,
    }
}
