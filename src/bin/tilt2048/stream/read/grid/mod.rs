//! The `grid` form. Its rules are frozen: a new kind of input gets a clear message, not a new rule.
//!
//! A line passes three stages:
//!
//! 1. `line` reads it as a gap or as rows. If it is neither, `judge` names a `Reason` why it is text
//!    or not, and `skipping` checks that the skipped text hides no board.
//! 2. `frame` settles the lines that could be rows or only spacing, such as `,,,`.
//! 3. `stack` makes boards of the rows.
//!
//! These words have a fixed meaning in this module:
//!
//! | word | meaning | example |
//! |---|---|---|
//! | field | the text between two separators; it may be a cell, an index or a margin | `7,2,,2,4` has five |
//! | shape | a line's separator, borders and number of fields | |
//! | rule | a line drawn between rows | `+---+---+` |
//! | strokes | dashes or underscores, which may be empty cells or a rule | `- - - -` |
//! | gap | a blank line, a rule, a comment or padding | |
//! | doubtful row | a line that could be a row, or something else | `,,,` |
//! | sure row | any other row | `2,,2,4` |
//! | spelling | how an empty cell is written: `0`, `-`, a blank field | |
//! | spacing | a regular pattern of doubtful lines that are no rows | `,,,` after every board |
//! | paragraph | the rows between two gaps | |
//! | frame | the lines since the last point that no board can cross | |
//! | label, remark | dropped text before a line's cells, and after them | `Move 2:` |
//! | title | a whole line that is skipped as text | `Game 2` |
//! | stretch | the titles between two rows, judged together | |

mod cut_row;
mod frame;
mod header;
mod hint;
mod label;
mod line;
mod literal;
mod margins;
mod non_row;
mod paragraph;
mod record;
mod row;
mod run;
mod side_by_side;
mod skipping;
mod spacing;
mod stack;
mod strict;
mod table;

use super::cursor::{self, Cursor, Position};
use super::text::reason::{Reason, Verdict};
use super::text::{fields::Fields, marks::is_fence, marks::names_a_row};
use super::{Entry, Options, word};
use crate::stream::fault::{Fault, Kind, Skipped, counted};
use cut_row::Lead;
use frame::Frame;
use header::Header;
use line::{Context, LineRows};
use paragraph::Gap;
use record::RecordKeys;
use row::{Doubt, Place, Row, Spellings};
use side_by_side::Pairs;
use skipping::{Skipping, Unread};
use strict::Strict;
use tilt2048::Direction;

/// Whether an input's first line is blank or a comment.
pub fn has_no_content(line: &str, options: Options) -> bool {
    let place = Place { line: 1, row: 0, exponents: options.exponents };
    let gap = Context { options, ..Context::default() }.gap(line, place);
    matches!(gap, Ok(Some(Gap::Blank | Gap::Comment)))
}

#[derive(Clone, Copy)]
struct Line<'a> {
    number: u64,
    text: &'a str,
    /// Whether the input ends in this line, with no line break.
    is_unfinished: bool,
}

#[derive(Default)]
pub struct GridReader {
    context: Context,
    record_keys: RecordKeys,
    skipping: Skipping,
    strict: Strict,
    pairs: Pairs,
    frame: Frame,
    rows_so_far: usize,
    /// Where the text of the board that is being read began, or of the titles above the first.
    text_start: Option<Position>,
    pub skipped: Skipped,
}

impl GridReader {
    pub fn new(options: Options, direction: Option<Direction>) -> GridReader {
        GridReader {
            context: Context { options, ..Context::default() },
            record_keys: RecordKeys::new(direction),
            ..GridReader::default()
        }
    }

    pub fn read(&mut self, cursor: &mut Cursor, out: &mut Vec<Entry>) -> Result<(), Fault> {
        self.read_lines(cursor, out).map_err(|fault| self.explained(fault))
    }

    /// Adds notes that may explain a missing row or board, such as a line that was skipped.
    pub fn explained(&self, fault: Fault) -> Fault {
        if !matches!(fault.kind, Some(Kind::RowCount | Kind::NoBoard | Kind::TooLong)) {
            return fault;
        }
        let title = self.skipping.title.as_ref().map(|(line, reason)| match reason {
            Some(reason) => format!("line {line} was skipped as a title, being no row ({reason})"),
            None => format!("line {line} was skipped as a title"),
        });
        fault.with_note(self.frame.note()).with_note(title)
    }

    fn read_lines(&mut self, cursor: &mut Cursor, out: &mut Vec<Entry>) -> Result<(), Fault> {
        loop {
            cursor.finish_line_break();
            let here = cursor.position;
            let Some((number, text)) = cursor.next_line()? else { break };
            let start = self.text_start.unwrap_or(here);
            let len = usize::try_from(cursor.position.offset - start.offset).unwrap_or(usize::MAX);
            cursor::check_size(start.line, len)?;

            let boards_before = out.len();
            self.read_line(
                Line { number, text: &text, is_unfinished: cursor.line() == number },
                out,
            )?;
            let ended_a_board = out.len() > boards_before;
            if ended_a_board && !self.skipping.is_active {
                self.skipping.title = None;
            }
            let start = if ended_a_board { here } else { start };
            self.text_start = self.is_waiting().then_some(start);
        }
        if cursor.at_end { self.finish(cursor.line(), out) } else { Ok(()) }
    }

    /// Whether text is piling up toward the size limit: a board is unfinished, or only titles have
    /// come.
    fn is_waiting(&self) -> bool {
        let has_only_titles = self.skipping.title.is_some() && self.rows_so_far == 0;
        !self.frame.is_at_rest() || has_only_titles
    }

    fn finish(&mut self, last_line: u64, out: &mut Vec<Entry>) -> Result<(), Fault> {
        if self.context.brackets.are_open() {
            return Err(unclosed(last_line));
        }
        self.release_pairs(false, out)?;
        let is_only_row = self.rows_so_far == 1 && self.skipping.title.is_none();
        if self.context.options.is_argument && is_only_row {
            return self.frame.take_only_row(out);
        }
        self.frame.close(out)?;
        self.strict.end()?;
        self.skipping.end(&self.context, self.frame.spells_empties())
    }

    fn read_line(&mut self, line: Line, out: &mut Vec<Entry>) -> Result<(), Fault> {
        let exponents = self.context.options.exponents;
        if self.expects_plain_rows() {
            if let Some(row) = Row::of_plain_numbers(line.text, line.number, exponents) {
                self.context.table.is_numbered = starts_with_digit(line.text);
                return self.push(row, out);
            }
        }
        let row = (self.frame.rows() + self.pairs.len()) % 4;
        let place = Place { line: line.number, row, exponents };
        if let Some(gap) = self.context.gap(line.text, place)? {
            return self.take_gap(gap, line, out);
        }
        match self.context.rows(line.text, place) {
            Ok(reading) => self.take_rows(reading, line, out),
            Err(fault) => self.take_other_line(fault, line, out),
        }
    }

    /// Whether a line of four plain numbers is certain to be the next row, so that the fast path
    /// may take it.
    fn expects_plain_rows(&self) -> bool {
        let Context { options, brackets, table } = &self.context;
        options.columns.is_none()
            && table.placing_header().is_none()
            && !brackets.are_open()
            && self.pairs.len() == 0
            && !self.may_meet_counting_header()
    }

    /// Whether `0,1,2,3` would be valid exponents here, and also the header that pandas writes.
    fn may_meet_counting_header(&self) -> bool {
        let has_such_headers = match &self.context.table.header {
            Some(header) => header.counts_from.is_some(),
            None => self.rows_so_far == 0,
        };
        self.context.options.exponents && has_such_headers && self.frame.rows() == 0
    }

    fn take_gap(&mut self, gap: Gap, line: Line, out: &mut Vec<Entry>) -> Result<(), Fault> {
        self.release_pairs(true, out)?;
        self.skipped.count(line.number, line.text, self.rows_so_far >= 4);
        if gap == Gap::Rule {
            self.strict.rule(line.number);
        }
        // Brackets say where their boards are, whatever lines stand between the rows.
        if self.context.brackets.are_open() {
            return Ok(());
        }
        self.frame.gap(gap, out)?;
        if gap == Gap::Blank && self.frame.is_at_rest() {
            self.context.table.end_board();
        }
        Ok(())
    }

    fn take_rows(
        &mut self,
        reading: LineRows,
        line: Line,
        out: &mut Vec<Entry>,
    ) -> Result<(), Fault> {
        self.check_dropped_text(&reading, line)?;
        let LineRows { mut content, brackets, label } = reading;
        // The last cell may have been cut short too, so this row is not to be trusted.
        if line.is_unfinished && brackets.are_open() {
            return Err(unclosed(line.number));
        }
        let were_open = std::mem::replace(&mut self.context.brackets, brackets).are_open();
        let is_whole = !were_open && !self.context.brackets.are_open();
        if is_whole && side_by_side::is_pair(&content) {
            return self.pairs.add(&content.rows);
        }
        self.release_pairs(false, out)?;

        if let [row] = &mut content.rows[..] {
            if self.is_indexed_counting_header(row, line) {
                return self.frame.close(out);
            }
        }
        if is_whole && content.rows.len() > 1 {
            self.start_several_rows(&content.rows, line.number, out)?;
        }
        if label.is_some() && !were_open {
            self.frame.gap(Gap::Comment, out)?;
        }
        if let Some(first) = content.rows.first() {
            self.context.table.is_numbered = starts_with_digit(line.text);
            self.remember_lead(first, label, line.text);
        }
        content.rows.into_iter().try_for_each(|row| self.push(row, out))?;
        // `Row 1:` labels only its own line. Count a gap after it, so that four unlabelled rows
        // below it are not taken for the rest of its board.
        if is_whole && label.is_some_and(names_a_row) {
            self.frame.gap(Gap::Comment, out)?;
        }
        Ok(())
    }

    /// Checks what a line has besides its rows: a label, or a remark.
    fn check_dropped_text(&mut self, reading: &LineRows, line: Line) -> Result<(), Fault> {
        let dropped = reading.label.or(reading.content.remark.as_deref());
        self.record_keys.check(line.number, line.text)?;
        if reading.content.has_arrow {
            return Err(side_by_side::fault(line.number));
        }
        if let Some(text) = dropped.filter(|_| self.context.options.strict) {
            return Err(Fault::not_strict(line.number, text));
        }
        if let Some(label) = reading.label {
            self.skipping.note_open_bracket(line.number, label, self.context.options.exponents);
        }
        Ok(())
    }

    /// Whether the line is certainly a header such as `,0,1,2,3`, which has a field for an index. A
    /// plain `0,1,2,3` could be exponents too, so that row is marked as doubtful instead.
    fn is_indexed_counting_header(&mut self, row: &mut Row, line: Line) -> bool {
        if !self.may_meet_counting_header() {
            return false;
        }
        let header = self.header_in(line.number, line.text);
        let Some(header) = header.filter(|header| header.counts_from == Some(0)) else {
            return false;
        };
        (row.doubt, row.spellings) = (Some(Doubt::Counting), Spellings::NONE);
        self.context.table.header.insert(header).named.start > 0
    }

    /// A line with several rows holds whole boards, and starts a frame. Or it holds half a board.
    fn start_several_rows(
        &mut self,
        rows: &[Row],
        line: u64,
        out: &mut Vec<Entry>,
    ) -> Result<(), Fault> {
        let count: usize = rows.iter().map(Row::height).sum();
        if rows.len() > 2 && !count.is_multiple_of(4) {
            let found = counted(count, "row");
            let message = format!("found {found} on this line, expected 4: boards are 4x4");
            return Err(Fault::of_kind(line, Kind::Layout, message));
        }
        let is_half_a_board = count == 2 && self.frame.rows().is_multiple_of(2);
        if is_half_a_board { Ok(()) } else { self.frame.close(out) }
    }

    fn release_pairs(&mut self, is_gap: bool, out: &mut Vec<Entry>) -> Result<(), Fault> {
        for pair in self.pairs.take(is_gap)?.chunks(2) {
            self.start_several_rows(pair, pair[0].line, out)?;
            pair.iter().try_for_each(|&row| self.push(row, out))?;
        }
        Ok(())
    }

    /// Keeps what stands before the cells of a board's first row.
    fn remember_lead(&mut self, row: &Row, label: Option<&str>, text: &str) {
        if self.frame.rows() > 0 || row.doubt.is_some() {
            return;
        }
        let is_wide = row.width == 16 || text.contains('/');
        let has_columns =
            self.context.options.columns.is_some() || self.context.table.placing_header().is_some();
        if let Some(label) = label {
            self.skipping.lead = Some(Lead::label(label, is_wide));
        } else if has_columns && row.earliest_start > 0 {
            self.skipping.lead = Some(Lead::columns(text, row.earliest_start, row.width == 16));
        }
    }

    #[inline(always)]
    fn push(&mut self, row: Row, out: &mut Vec<Entry>) -> Result<(), Fault> {
        self.strict.row(&row)?;
        self.skipping.end_at_row(&row, self.frame.spells_empties())?;
        // Until a sure row comes, the first doubtful ones are the best guess at the table's shape.
        let is_best_guess = self.context.options.columns.is_none() && self.rows_so_far < 2;
        if row.doubt.is_none() || is_best_guess {
            self.context.table.shape = Some(row.shape);
            self.context.table.ruled_shape = Some(row.shape);
        }
        self.rows_so_far += row.height();
        self.frame.push(row, out)
    }

    /// A line that does not read as rows, for the reason in `fault`.
    fn take_other_line(
        &mut self,
        fault: Fault,
        line: Line,
        out: &mut Vec<Entry>,
    ) -> Result<(), Fault> {
        self.release_pairs(false, out)?;
        if let Some(refusal) = word::refusal(line.text) {
            return Err(Fault::new(line.number, refusal));
        }
        let header = self.header_in(line.number, line.text);
        let verdict = self.judge(line.text, header.as_ref()).verdict();
        if verdict == Verdict::Row {
            return Err(self.refusal(fault, line));
        }

        self.record_keys.check(line.number, line.text)?;
        if let Err(cut) = self.frame.close_above_text(header.is_some(), out) {
            let note = format!("line {} is no row ({})", line.number, fault.message);
            return Err(cut.with_note(Some(note)));
        }
        let unread = Unread { text: line.text, fault: &fault, is_unfinished: line.is_unfinished };
        self.skip(&unread, verdict, header)
    }

    fn header_in(&self, line: u64, text: &str) -> Option<Header> {
        Header::of(line, &Fields::of(text), self.context.options.columns)
    }

    #[cfg(test)]
    pub fn reason_for(&self, text: &str) -> Reason {
        self.judge(text, self.header_in(0, text).as_ref())
    }

    /// Why a line that does not read as rows is text here, or a row that went wrong.
    fn judge(&self, text: &str, header: Option<&Header>) -> Reason {
        if self.context.brackets.are_open() {
            Reason::InsideBrackets
        } else if line::is_json_record(text) {
            Reason::JsonRecord
        } else if header.is_some_and(|header| header.counts_from.is_some()) {
            Reason::CountingHeader
        } else if is_fence(text) {
            Reason::CodeFence
        } else {
            self.context.judge(text, self.frame.spells_empties())
        }
    }

    fn skip(
        &mut self,
        unread: &Unread,
        verdict: Verdict,
        header: Option<Header>,
    ) -> Result<(), Fault> {
        let Context { options, table, .. } = &self.context;
        if options.strict {
            let fault = Fault::not_strict(unread.fault.line, unread.text);
            let header = header.as_ref().filter(|header| !header.has_a_tile(options.exponents));
            self.strict.text(fault, header, table, self.rows_so_far == 0)?;
        }
        self.skipped.count(unread.fault.line, unread.text, self.rows_so_far >= 4);
        self.context.table.end_board();
        if !is_fence(unread.text) {
            self.skipping.skip(unread, verdict, header.as_ref(), &self.context)?;
        }
        if let Some(header) = header {
            if self.rows_so_far == 0 {
                self.skipping.forget_titles();
            }
            self.context.table.set_header(header);
        }
        Ok(())
    }

    /// The fault of a line that is neither rows nor text, with the best advice for it.
    fn refusal(&self, fault: Fault, line: Line) -> Fault {
        const A_DIRECTIONS_NUMBER: &str = "found a lone number after a board. If it is a \
            direction's number, remove it and give DIRECTION by name, since engines number \
            directions differently";
        let at = hint::Whereabouts {
            place: Place {
                line: line.number,
                row: self.frame.rows(),
                exponents: self.context.options.exponents,
            },
            is_before_any_row: self.rows_so_far == 0,
            is_between_boards: self.frame.rows() == 0 && !self.context.brackets.are_open(),
        };
        let is_small_number = matches!(line.text.trim(), "0" | "1" | "2" | "3" | "4");
        if is_small_number && at.is_between_boards && !at.is_before_any_row {
            return Fault::new(line.number, A_DIRECTIONS_NUMBER);
        }
        let fault = hint::bad_field(line.text, &self.context, at.place).unwrap_or(fault);
        let hint = hint::hint(line.text, &fault, &self.context, &at);
        let as_hex = word::grouped_hint(line.text).filter(|_| at.is_between_boards);
        self.skipping.explain_bracket(fault).with_note(hint).with_note(as_hex)
    }
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
}

fn unclosed(line: u64) -> Fault {
    Fault::new(line, "the input ends inside brackets: expected a closing one")
}
