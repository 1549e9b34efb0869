//! The `grid` form: decides what each line is, and passes its rows on.

mod fields;
mod furniture;
mod paragraph;
mod stack;
mod token;

use super::{Entry, Options, cell, cursor, cursor::Cursor, word};
use crate::stream::fault::{Fault, quoted};
use stack::{Stack, Strip};

/// Whether the line is blank or a comment.
pub fn has_no_content(line: &str) -> bool {
    let text = token::without_comment(line);
    let is_row_of_tabs = text.len() == line.len() && matches!(text.matches('\t').count(), 3 | 15);
    text.chars().all(token::is_space) && !is_row_of_tabs
}

pub struct GridReader {
    options: Options,
    stack: Stack,
    open_brackets: usize,
    /// Where the text of the board that is being read began, or of the titles above the first.
    text_start: Option<cursor::Position>,
    /// The last line that was skipped as a title.
    title: Option<u64>,
    /// The first row that may be something else, and what.
    doubt: Option<(u64, &'static str)>,
}

impl GridReader {
    pub fn new(options: Options) -> GridReader {
        GridReader {
            options,
            stack: Stack::default(),
            open_brackets: 0,
            text_start: None,
            title: None,
            doubt: None,
        }
    }

    pub fn read(&mut self, cursor: &mut Cursor, out: &mut Vec<Entry>) -> Result<(), Fault> {
        loop {
            let here = cursor.position;
            let Some((line, text)) = cursor.next_line()? else { break };
            let start = self.text_start.unwrap_or(here);
            let len = usize::try_from(cursor.position.offset - start.offset).unwrap_or(usize::MAX);
            cursor::check_size(start.line, len)?;

            let is_last = cursor.at_end && cursor.rest.is_empty();
            self.line(line, &text, is_last, out)?;
            let is_unfinished =
                self.stack.rows() > 0 || self.title.is_some() && !self.stack.has_begun();
            self.text_start = is_unfinished.then_some(start);
        }
        if cursor.at_end { self.finish(cursor.line(), out) } else { Ok(()) }
    }

    /// What may explain why rows do not add up to boards.
    pub fn notes(&self) -> String {
        let doubt = self.doubt.map(|(line, what)| {
            format!(
                "; line {line} was read as a row: if it is {what}, remove it or start it with #"
            )
        });
        let title = self.title.map(|line| format!("; line {line} was skipped as a title"));
        doubt.or(title).unwrap_or_default()
    }

    fn line(
        &mut self,
        line: u64,
        full_text: &str,
        is_last: bool,
        out: &mut Vec<Entry>,
    ) -> Result<(), Fault> {
        let text = token::without_comment(full_text);
        if text.len() < full_text.len() && has_no_content(full_text) {
            return Ok(());
        }
        let (strips, open_brackets) = match self.strips(line, text) {
            Ok(read) => read,
            Err(_) if furniture::is_border(text) => return self.gap(out),
            Err(message) => return self.other_line(line, text, message),
        };
        self.open_brackets = open_brackets;
        if is_last && open_brackets > 0 {
            // The last cell may have been cut short too, so this row is not to be trusted.
            return Err(unclosed(line));
        }

        let (rows, waiting) =
            (strips.iter().map(|strip| strip.cells / 4).sum::<usize>(), self.stack.rows());
        match (rows, waiting) {
            (0, _) => self.gap(out)?,
            (1, _) | (2, 0 | 2) => {}
            _ if rows % 4 != 0 => {
                return Err(Fault::new(
                    line,
                    format!("found {rows} rows on this line, expected 4"),
                ));
            }
            (_, 1..) => return Err(self.with_notes(self.stack.short_fault())),
            _ => {}
        }
        for strip in strips {
            self.stack.push(line, strip, out).map_err(|fault| self.with_notes(fault))?;
        }
        Ok(())
    }

    /// The line's rows, and the number of brackets open after it.
    fn strips(&mut self, line: u64, text: &str) -> Result<(Vec<Strip>, usize), String> {
        let (mut strips, mut row) = (Vec::new(), self.stack.rows());
        let open_brackets = fields::for_each_run(text, self.open_brackets, |mut run| {
            let in_row =
                |message| format!("row {}: {message}, in {}", row % 4 + 1, quoted(text.trim()));
            let (cells, starts) = run.locate_cells().map_err(in_row)?;
            let doubt = furniture::doubt(&run.fields).filter(|_| cells == 4 && !text.contains('/'));
            let exponent = |(field, text): (usize, &&str)| {
                cell::parse(text, self.options.exponents).map_err(|message| {
                    let index = (4 * row + field.saturating_sub(*starts.start())) % 16;
                    Fault::in_cell(line, index, message).message
                })
            };
            let exponents = run.fields.iter().enumerate().map(exponent).collect::<Result<_, _>>();
            if let Some(what) = doubt.filter(|_| self.doubt.is_none() || exponents.is_err()) {
                self.doubt = Some((line, what));
            }
            strips.push(Strip { exponents: exponents?, cells, starts });
            row += cells / 4;
            Ok(())
        })?;
        Ok((strips, open_brackets))
    }

    /// A line that does not read as rows, for the reason in `message`.
    fn other_line(&mut self, line: u64, text: &str, message: String) -> Result<(), Fault> {
        if let Some(refusal) = word::refusal(text) {
            return Err(Fault::new(line, refusal));
        }
        let is_title = furniture::is_title(text, self.options.exponents);
        if is_title && !self.stack.has_begun() {
            self.title = Some(line);
            return Ok(());
        }
        let may_be_title = !self.stack.has_begun()
            && !self.options.is_argument
            && (text.contains(char::is_alphabetic) || !text.contains([' ', '\t', ',', ';', '|']));
        let advice = if self.doubt.is_some_and(|(doubted, _)| doubted == line || is_title) {
            self.notes()
        } else if text.trim_start().starts_with("{\"") {
            "; if this is JSON, remove the lines above it or start them with #".into()
        } else if is_title || may_be_title {
            "; if this line is a title, start it with #".into()
        } else {
            String::new()
        };
        Err(Fault::new(line, message + &advice))
    }

    fn finish(&mut self, line: u64, out: &mut Vec<Entry>) -> Result<(), Fault> {
        self.gap(out)?;
        match self.stack.rows() {
            _ if self.open_brackets > 0 => return Err(unclosed(line)),
            0 => {}
            1 if self.options.is_argument && self.stack.is_first() && self.title.is_none() => {
                out.push(self.stack.take()?);
            }
            _ => return Err(self.with_notes(self.stack.short_fault())),
        }
        Ok(())
    }

    fn gap(&mut self, out: &mut Vec<Entry>) -> Result<(), Fault> {
        self.stack.gap(out).map_err(|fault| self.with_notes(fault))
    }

    fn with_notes(&self, fault: Fault) -> Fault {
        Fault::new(fault.line, fault.message + &self.notes())
    }
}

fn unclosed(line: u64) -> Fault {
    Fault::new(line, "the input ends inside brackets: expected a closing one")
}
