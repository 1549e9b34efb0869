//! The `grid` form, in three stages. This file says what each line is: rows, a gap or text. `frame`
//! settles the lines that could be either, and `stack` makes boards of the rows.

mod frame;
mod literal;
mod row;
mod stack;
mod table;
mod text;
mod token;

pub use text::is_fence;

use super::{Entry, Options, cell, cursor, cursor::Cursor, word};
use crate::stream::fault::{Fault, counted};
use frame::Frame;
use literal::Brackets;
use row::{Row, Spelling};
use stack::Gap;
use table::{Fields, Header};

const A_DIRECTIONS_NUMBER: &str = "found a lone number after a board. If it is a direction's number, \
    remove it and give DIRECTION by name, since engines number directions differently";

/// Whether the line is blank or a comment.
pub fn has_no_content(line: &str) -> bool {
    let text = token::without_comment(line);
    text.chars().all(token::is_space) && (text.len() < line.len() || text.matches('\t').count() < 3)
}

/// Whether the line is a title or the like, and no mistyped board.
pub fn is_text(line: &str, exponents: bool) -> bool {
    text::is_text(&text::words(line), Fields::of(line).all.len(), exponents)
}

pub struct GridReader {
    options: Options,
    frame: Frame,
    brackets: Brackets,
    /// The last header, and its line.
    header: Option<(u64, Header)>,
    /// The current line's rows. It is kept for its memory.
    rows: Vec<Row>,
    rows_so_far: usize,
    /// Where the text of the board that is being read began, or of the titles above the first.
    text_start: Option<cursor::Position>,
    /// The last line that was skipped as text, if no whole board has followed it.
    title: Option<u64>,
}

impl GridReader {
    pub fn new(options: Options) -> GridReader {
        let (frame, brackets, rows) = Default::default();
        GridReader {
            options,
            frame,
            brackets,
            header: None,
            rows,
            rows_so_far: 0,
            text_start: None,
            title: None,
        }
    }

    pub fn read(&mut self, cursor: &mut Cursor, out: &mut Vec<Entry>) -> Result<(), Fault> {
        loop {
            cursor.finish_line_break();
            let here = cursor.position;
            let Some((line, text)) = cursor.next_line()? else { break };
            let start = self.text_start.unwrap_or(here);
            let len = usize::try_from(cursor.position.offset - start.offset).unwrap_or(usize::MAX);
            let too_long =
                |fault| if self.frame.is_in_doubt() { self.frame.ambiguity() } else { fault };
            cursor::check_size(start.line, len).map_err(too_long)?;

            let (is_cut_short, boards) = (cursor.line() == line, out.len());
            self.line(line, &text, is_cut_short, out)?;
            self.title = self.title.filter(|_| out.len() == boards);
            let is_unfinished =
                !self.frame.is_at_rest() || self.title.is_some() && self.rows_so_far == 0;
            self.text_start =
                is_unfinished.then_some(if out.len() == boards { start } else { here });
        }
        if cursor.at_end { self.finish(cursor.line(), out) } else { Ok(()) }
    }

    /// What may explain a missing row or board.
    pub fn note(&self) -> String {
        self.title.map(|line| format!("; line {line} was skipped as a title")).unwrap_or_default()
    }

    fn line(
        &mut self,
        line: u64,
        full_text: &str,
        is_cut_short: bool,
        out: &mut Vec<Entry>,
    ) -> Result<(), Fault> {
        let is_past_headers = self.rows_so_far > 0
            && self.header.is_none_or(|(_, header)| {
                !(header.places_cells() || self.options.exponents && header.counts_from.is_some())
            });
        if is_past_headers && self.options.columns.is_none() && !self.brackets.are_open() {
            if let Some(row) = Row::of_plain_numbers(full_text, line, self.options.exponents) {
                self.rows_so_far += 1;
                return self.frame.push(row, out);
            }
        }

        let text = token::without_comment(full_text);
        if !text.contains(|c: char| c.is_ascii_digit()) {
            if text::is_fence(text) {
                return self.end_frame(out);
            }
            if let Some(gap) = self.gap(line, text, full_text) {
                // Brackets say where their boards are, whatever lines stand between the rows.
                return if self.brackets.are_open() { Ok(()) } else { self.frame.gap(gap, out) };
            }
        }

        let were_open = self.brackets.are_open();
        let is_named = match self.read_rows(line, text) {
            Ok(is_named) => is_named,
            Err(message) => return self.other_line(line, text, message, out),
        };
        if is_cut_short && self.brackets.are_open() {
            // The last cell may have been cut short too, so this row is not to be trusted.
            return Err(unclosed(line));
        }
        if self.options.exponents && !were_open && self.is_header_of_numbers(line, text) {
            return self.end_frame(out);
        }

        let count: usize = self.rows.iter().map(|row| row.width / 4).sum();
        let is_whole = !were_open && !self.brackets.are_open();
        let is_only_row = count == 1 && self.options.is_argument;
        if is_whole && (is_named && !is_only_row || self.rows.len() > 2) && !count.is_multiple_of(4)
        {
            return Err(Fault::new(
                line,
                format!("found {} on this line, expected 4", counted(count, "row")),
            ));
        }
        // A name, or a line with whole boards, starts a frame. Two rows may end a board instead.
        if is_named || is_whole && self.rows.len() > 1 && (count > 2 || self.frame.rows() % 2 == 1)
        {
            self.end_frame(out)?;
        }
        // A rule inside borders is solid, so spaced dashes there are cells.
        if let [
            row @ Row {
                has_borders: true, doubt: Some(Spelling::Dash | Spelling::Underscore), ..
            },
        ] = &mut self.rows[..]
        {
            row.doubt = row.doubt.filter(|_| !text.trim().contains(' '));
        }
        self.rows_so_far += count;
        self.rows.drain(..).try_for_each(|row| self.frame.push(row, out))
    }

    /// For a line with no digit, whose comment is not part of `text`.
    fn gap(&self, line: u64, text: &str, full_text: &str) -> Option<Gap> {
        if has_no_content(full_text) {
            return Some(if text.len() < full_text.len() { Gap::Comment } else { Gap::Blank });
        }
        // Markdown puts a rule below its header, however short the dashes.
        let is_below_header =
            self.header.is_some_and(|(above, header)| above + 1 == line && header.has_borders);
        let is_dashes = text.contains('-') && text.chars().all(|c| "|-: ".contains(c));
        (!self.brackets.are_open() && (is_below_header && is_dashes || text::is_rule(text)))
            .then_some(Gap::Rule)
    }

    /// Fills `self.rows`, and says whether a name came before them.
    fn read_rows(&mut self, line: u64, text: &str) -> Result<bool, String> {
        self.rows.clear();
        if let Some(row) = self.table_row(line, text)? {
            self.rows.push(row);
            return Ok(false);
        }
        let were_open = self.brackets.are_open();
        let place = (line, self.frame.rows());
        let mut attempt = |text| {
            let mut brackets = self.brackets.clone();
            self.rows.clear();
            brackets.read(text, place, self.options.exponents, &mut self.rows)?;
            self.brackets = brackets;
            Ok(())
        };
        let Err(message) = attempt(text) else { return Ok(false) };
        if !were_open
            && !text.trim_start().starts_with("{\"")
            && literal::after_names(text).any(|literal| attempt(literal).is_ok())
        {
            return Ok(true);
        }
        Err(message)
    }

    /// The row, if `--columns` or the header says where in the line it is.
    fn table_row(&self, line: u64, text: &str) -> Result<Option<Row>, String> {
        let header = self.header.map(|(_, header)| header).filter(|header| header.places_cells());
        if header.is_none() && self.options.columns.is_none() {
            return Ok(None);
        }
        let fields = Fields::of(text);
        let [index, cells] = match (self.options.columns, header) {
            (Some(columns), _) => {
                let too_few = || {
                    format!(
                        "found {}, but --columns needs {}",
                        counted(fields.all.len(), "column"),
                        columns.last
                    )
                };
                [&[], columns.pick(&fields.all).ok_or_else(too_few)?]
            }
            (None, Some(header)) if !text.contains(['[', '(', '{']) => {
                match header.split(&fields)? {
                    Some(parts) => parts,
                    None => return Ok(None),
                }
            }
            _ => return Ok(None),
        };
        let mut row = Row::new(cells, line, self.frame.rows(), self.options.exponents)?;
        row.has_borders = fields.has_borders;
        // A spacer or a rule has no number in its index, or in a dataset's other columns.
        let others = if self.options.columns.is_some() { &fields.all[..] } else { index };
        if others.iter().any(|field| cell::whole_number(field).is_some()) {
            row.doubt = None;
        }
        Ok(Some(row))
    }

    /// The line's fields that `--columns` picks, or all of them.
    fn picked<'a>(&self, text: &'a str) -> Fields<'a> {
        let mut fields = Fields::of(text);
        if let Some(picked) = self.options.columns.and_then(|columns| columns.pick(&fields.all)) {
            fields.all = picked.to_vec();
        }
        fields
    }

    /// For a line that reads as exponents: whether it surely is the `0,1,2,3` that pandas writes
    /// above a table. If it only may be, the row is marked as doubtful.
    fn is_header_of_numbers(&mut self, line: u64, text: &str) -> bool {
        let may_be = match self.header {
            Some((_, header)) => header.counts_from.is_some(),
            None => self.rows_so_far == 0,
        };
        if !may_be || self.rows.len() != 1 || self.frame.rows() > 0 {
            return false;
        }
        let fields = self.picked(text);
        let Some(header) = Header::of(&fields).filter(|header| header.counts_from == Some(0))
        else {
            return false;
        };
        if fields.has_separators || header.places_cells() {
            self.header = Some((line, header));
            self.rows[0].doubt = Some(Spelling::Counting);
            self.rows[0].spellings = 0;
        }
        header.shows_an_index()
    }

    /// A line that does not read as rows, for the reason in `message`.
    fn other_line(
        &mut self,
        line: u64,
        text: &str,
        message: String,
        out: &mut Vec<Entry>,
    ) -> Result<(), Fault> {
        let (exponents, trimmed) = (self.options.exponents, text.trim());
        let fields = self.picked(text);
        let header = Header::of(&fields);
        let is_text = match self.options.columns {
            Some(_) if fields.has_separators => {
                let words: Vec<&str> =
                    fields.all.iter().copied().filter(|f| !f.is_empty()).collect();
                text::is_text(&words, 4, exponents)
            }
            _ => is_text(text, exponents),
        };
        let is_json = trimmed.starts_with("{\"");
        let is_skippable =
            !is_json && (is_text || header.is_some_and(|header| header.counts_from.is_some()));
        let refusal = word::refusal(text);
        if is_skippable && refusal.is_none() && !self.brackets.are_open() {
            self.frame.settle_above_text(header.is_some(), out)?;
            if self.frame.is_at_rest() {
                self.end_frame(out)?;
                (self.title, self.header) =
                    (Some(line), header.map(|header| (line, header)).or(self.header));
                return Ok(());
            }
            let cut = |fault: Fault| {
                Fault::new(
                    fault.line,
                    format!("{}: line {line} is no row ({message})", fault.message),
                )
            };
            return self.frame.close(out).map_err(cut);
        }

        let is_between_boards = self.frame.rows() == 0 && !self.brackets.are_open();
        let is_a_move = matches!(trimmed, "0" | "1" | "2" | "3" | "4")
            && is_between_boards
            && self.rows_so_far > 0;
        let may_be_title = is_between_boards
            && !self.options.is_argument
            && (text.contains(char::is_alphabetic) || fields.all.len() == 1);
        let advice = match refusal {
            _ if is_a_move => return Err(Fault::new(line, A_DIRECTIONS_NUMBER)),
            Some(refusal) => return Err(Fault::new(line, refusal)),
            None if is_json => "; if this is JSON, remove the lines above it or start them with #",
            None if may_be_title => "; if this line is a title, start it with #",
            None => "",
        };
        Err(Fault::new(line, message + advice))
    }

    fn end_frame(&mut self, out: &mut Vec<Entry>) -> Result<(), Fault> {
        self.frame.close(out).map_err(|fault| Fault::new(fault.line, fault.message + &self.note()))
    }

    fn finish(&mut self, line: u64, out: &mut Vec<Entry>) -> Result<(), Fault> {
        if self.brackets.are_open() {
            return Err(unclosed(line));
        }
        if self.options.is_argument && self.rows_so_far == 1 && self.title.is_none() {
            self.frame.take_only_row(out)?;
        }
        self.end_frame(out)
    }
}

fn unclosed(line: u64) -> Fault {
    Fault::new(line, "the input ends inside brackets: expected a closing one")
}
