//! The `grid` form, in three stages. `line` says what each line is: rows, a gap or text. `frame`
//! settles the lines that could be either, and `stack` makes boards of the rows.

mod frame;
mod line;
mod literal;
mod row;
mod stack;
mod table;
mod text;
mod token;

pub use text::{holds_a_row, is_fence, is_text};

use super::{Entry, Options, columns, cursor, cursor::Cursor, word};
use crate::stream::fault::{Fault, Skipped, counted};
use row::{Place, Row, Spelling};
use table::{Fields, Header};
use {frame::Frame, line::Context, stack::Gap};

const UNCLOSED: &str = "the input ends inside brackets: expected a closing one";
const A_DIRECTIONS_NUMBER: &str = "found a lone number after a board. If it is a direction's number, \
    remove it and give DIRECTION by name, since engines number directions differently";

/// Whether an input's first line is blank or a comment.
pub fn has_no_content(line: &str, options: Options) -> bool {
    let place = Place { line: 1, row: 0, exponents: options.exponents };
    matches!(GridReader::new(options).context.gap(line, place), Ok(Some(Gap::Blank | Gap::Comment)))
}

#[derive(Default)]
pub struct GridReader {
    context: Context,
    frame: Frame,
    rows_so_far: usize,
    /// Where the text of the board that is being read began, or of the titles above the first.
    text_start: Option<cursor::Position>,
    /// The last line that was skipped as text, if no whole board has followed it.
    title: Option<u64>,
    pub skipped: Skipped,
}

impl GridReader {
    pub fn new(options: Options) -> GridReader {
        GridReader { context: Context { options, ..Context::default() }, ..GridReader::default() }
    }

    pub fn read(&mut self, cursor: &mut Cursor, out: &mut Vec<Entry>) -> Result<(), Fault> {
        loop {
            cursor.finish_line_break();
            let here = cursor.position;
            let Some((line, text)) = cursor.next_line()? else { break };
            let (start, boards) = (self.text_start.unwrap_or(here), out.len());
            let len = usize::try_from(cursor.position.offset - start.offset).unwrap_or(usize::MAX);
            cursor::check_size(start.line, len).map_err(|fault| self.explained(fault))?;
            self.line(line, &text, cursor.line() == line, out)
                .map_err(|fault| self.explained(fault))?;
            self.title = self.title.filter(|_| out.len() == boards);
            let is_open = !self.frame.is_at_rest() || self.title.is_some() && self.rows_so_far == 0;
            self.text_start = is_open.then_some(if out.len() == boards { start } else { here });
        }
        match (cursor.at_end, self.context.options.is_argument, self.rows_so_far, self.title) {
            (false, ..) => Ok(()),
            _ if self.context.brackets.are_open() => Err(Fault::new(cursor.line(), UNCLOSED)),
            (_, true, 1, None) => self.frame.take_only_row(out),
            _ => self.frame.close(out).map_err(|fault| self.explained(fault)),
        }
    }

    /// Adds what may explain a missing row or board.
    pub fn explained(&self, mut fault: Fault) -> Fault {
        if ["board has", "each board", "no board", "1 MiB"]
            .iter()
            .any(|part| fault.message.contains(part))
        {
            fault.message.extend(self.frame.note());
            fault
                .message
                .extend(self.title.map(|line| format!("; line {line} was skipped as a title")));
        }
        fault
    }

    fn line(
        &mut self,
        line: u64,
        text: &str,
        is_cut_short: bool,
        out: &mut Vec<Entry>,
    ) -> Result<(), Fault> {
        let Context { options, brackets, header, .. } = &self.context;
        let (were_open, exponents) = (brackets.are_open(), options.exponents);
        let counts = header.as_ref().map(|header| exponents && header.counts_from.is_some());
        let may_be_header =
            counts.unwrap_or(exponents && self.rows_so_far == 0) && self.frame.rows() == 0;
        let is_plain =
            options.columns.is_none() && !header.as_ref().is_some_and(Header::places_cells);
        if is_plain && !were_open && !may_be_header {
            if let Some(row) = Row::of_plain_numbers(text, line, exponents) {
                return self.push(row, text, out);
            }
        }
        let place = Place { line, row: self.frame.rows(), exponents };
        if let Some(gap) = self.context.gap(text, place).map_err(|why| Fault::new(line, why))? {
            self.skipped.count(line, text, self.rows_so_far >= 4);
            // Brackets say where their boards are, whatever lines stand between the rows.
            return if were_open { Ok(()) } else { self.frame.gap(gap, out) };
        }
        let (mut rows, brackets, has_label) = match self.context.rows(text, place) {
            // The last cell may have been cut short too, so this row is not to be trusted.
            Ok((_, after, _)) if is_cut_short && after.are_open() => {
                return Err(Fault::new(line, UNCLOSED));
            }
            Ok(read) => read,
            Err(message) => return self.other_line(line, text, message, out),
        };
        let is_whole = !were_open && !brackets.are_open();
        self.context.brackets = brackets;

        // pandas writes `0,1,2,3` above a table. Only an index tells that from exponents.
        let header = may_be_header
            .then(|| Header::of(line, &Fields::of(text), self.context.options.columns));
        if let (Some(header), [row]) =
            (header.flatten().filter(|header| header.counts_from == Some(0)), &mut rows[..])
        {
            (row.doubt, row.spellings) = (Some(Spelling::Counting), 0);
            if self.context.header.insert(header).named.start > 0 {
                return self.frame.close(out);
            }
        }
        let count: usize = rows.iter().map(|row| row.width / 4).sum();
        if is_whole && rows.len() > 2 && !count.is_multiple_of(4) {
            return Err(Fault::new(
                line,
                format!("found {} on this line, expected 4", counted(count, "row")),
            ));
        }
        // A line with whole boards starts a frame. Two rows may end a board instead.
        if is_whole && rows.len() > 1 && (count > 2 || self.frame.rows() % 2 == 1) {
            self.frame.close(out)?;
        } else if has_label && !were_open {
            self.frame.gap(Gap::Comment, out)?;
        }
        rows.into_iter().try_for_each(|row| self.push(row, text, out))
    }

    #[inline]
    fn push(&mut self, row: Row, text: &str, out: &mut Vec<Entry>) -> Result<(), Fault> {
        if row.doubt.is_none() || self.context.options.columns.is_none() && self.rows_so_far < 2 {
            self.context.shape = Some(row.shape);
        }
        self.context.is_numbered = text.starts_with(|c: char| c.is_ascii_digit());
        self.rows_so_far += row.width / 4;
        self.frame.push(row, out)
    }

    /// A line that does not read as rows, for the reason in `message`.
    fn other_line(
        &mut self,
        line: u64,
        text: &str,
        message: String,
        out: &mut Vec<Entry>,
    ) -> Result<(), Fault> {
        let Options { exponents, columns, is_argument, .. } = self.context.options;
        let (fields, trimmed, are_open) =
            (Fields::of(text), text.trim(), self.context.brackets.are_open());
        let (header, is_json) = (Header::of(line, &fields, columns), trimmed.starts_with("{\""));
        let is_skippable = is_fence(text)
            || header.as_ref().is_some_and(|header| header.counts_from.is_some())
            || self.context.is_text(text, self.frame.stack.spells_empties());
        if let Some(refusal) = word::refusal(text) {
            return Err(Fault::new(line, refusal));
        } else if is_skippable && !is_json && !are_open {
            let why = |fault: Fault| {
                Fault::new(
                    fault.line,
                    format!("{}; line {line} is no row ({message})", fault.message),
                )
            };
            self.frame.close_above_text(header.is_some(), out).map_err(why)?;
            self.skipped.count(line, text, self.rows_so_far >= 4);
            self.title = Some(line).filter(|_| !is_fence(text)).or(self.title);
            if let Some(header) = header {
                self.context.shape = Some(header.shape).filter(|_| !header.may_lack_a_field());
                self.context.header = Some(header);
            }
            return Ok(());
        }

        let is_between_boards = self.frame.rows() == 0 && !are_open;
        if is_between_boards && self.rows_so_far > 0 && ["0", "1", "2", "3", "4"].contains(&trimmed)
        {
            return Err(Fault::new(line, A_DIRECTIONS_NUMBER));
        }
        let is_first_record =
            columns.is_none() && self.rows_so_far == 0 && !text.contains(['[', '/']);
        let may_be_title = is_between_boards && !is_argument && !trimmed.starts_with('#');
        let advice = match columns::hint(&fields.all, exponents) {
            _ if is_json => {
                "; if this is JSON, remove the lines above it or start them with #".into()
            }
            Some(hint) if is_first_record => hint,
            _ if may_be_title && (text.contains(char::is_alphabetic) || fields.all.len() == 1) => {
                "; if this line is a title or a count, start it with #".into()
            }
            _ => String::new(),
        };
        Err(Fault::new(line, message + &advice))
    }
}
