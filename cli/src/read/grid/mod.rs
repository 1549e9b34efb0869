//! The `grid` form. A line passes three steps:
//!
//! 1. `line` or `lists` reads it as rows. If it has none, it is a gap, a `header`, or text that
//!    must pass the one rule in [`text`].
//! 2. `frame` settles the lines that could be rows or only spacing, such as `,,,`.
//! 3. `stack` makes boards of the rows.
//!
//! | word | meaning | example |
//! |---|---|---|
//! | field | the text between two separators: a cell, an index or a margin | `7,2,,2,4` has five |
//! | shape | a line's separator and number of fields | |
//! | rule | a line drawn between rows | `+---+---+` |
//! | gap | a blank line, a rule, a comment or a line of spacing | |
//! | doubtful line | it reads as a row, but may be none; any other row is *sure* | `,,,` |
//! | frame | the lines since the last point that no board can cross | |
//! | label, remark | text before a line's cells, and after them | `Move 2:` |
//! | slip | a line that has the look of a row, but does not read as one | `2 O 2 4` |

mod fields;
mod frame;
mod header;
mod line;
mod lists;
mod margins;
mod marks;
mod order;
mod plain;
mod row;
mod skipped;
mod slip;
mod spacing;
mod stack;
mod table;

use super::comment::Comment;
use super::cursor::{self, Cursor, Line, Position};
use super::text::{self, BRACKETS};
use super::{Entry, Options};
use crate::fault::Fault;
use fields::{Fields, Separator};
use frame::Frame;
use header::{Header, Names};
use line::{Content, Place};
use lists::{Item, Lists, Scanned};
use plain::PlainLine;
use row::{Doubt, Row, Spellings};
use skipped::Skipped;
use slip::Slip;
use table::Table;

/// Whether a line is blank or a comment.
pub fn has_no_content(line: &str) -> bool {
    let rest = line.trim_start();
    // Three tabs may be a row of blank cells.
    let is_indent = || line[..line.len() - rest.len()].matches('\t').count() < 3;
    (rest.is_empty() || Comment::of(rest).is_some()) && is_indent()
}

pub struct GridReader<'a> {
    options: &'a Options,
    table: Table,
    lists: Lists,
    skipped: Skipped<'a>,
    frame: Frame,
    /// Those that are read, and not yet handed over.
    boards: Vec<Entry>,
    lines_with_content: u64,
    rows: u64,
    /// A BOARD argument may be this row alone.
    first_row: Option<Row>,
    /// Where the text began that has not yet given a board.
    waiting_since: Option<Position>,
}

impl<'a> GridReader<'a> {
    pub fn new(options: &'a Options) -> GridReader<'a> {
        GridReader {
            options,
            table: Table::default(),
            lists: Lists::default(),
            skipped: Skipped::new(options),
            frame: Frame::default(),
            boards: Vec::new(),
            lines_with_content: 0,
            rows: 0,
            first_row: None,
            waiting_since: None,
        }
    }

    pub fn read(&mut self, cursor: &mut Cursor, out: &mut Vec<Entry>) -> Result<(), Fault> {
        let result = self.read_lines(cursor);
        out.append(&mut self.boards);
        result.map_err(|fault| self.skipped.explain(fault))
    }

    fn read_lines(&mut self, cursor: &mut Cursor) -> Result<(), Fault> {
        loop {
            cursor.finish_line_break();
            self.read_plain_boards(cursor)?;
            let (start, boards_before) = (cursor.position, self.boards.len());
            if let Some(row) = self.plain_row(cursor) {
                self.push(row)?;
            } else if let Some(line) = cursor.next_line()? {
                self.read_line(&line)?;
            } else {
                return if cursor.at_end { self.finish() } else { Ok(()) };
            }
            if self.boards.len() > boards_before {
                self.skipped.forget_slip();
                self.waiting_since = None;
            }
            self.check_size(start, cursor.position)?;
        }
    }

    /// Bounds the text of one board, of the lines in doubt, and of the titles above the first row.
    fn check_size(&mut self, line_start: Position, line_end: Position) -> Result<(), Fault> {
        let has_only_text = self.rows == 0 && self.lines_with_content > 0;
        if self.frame.is_at_rest() && self.lists.open.is_none() && !has_only_text {
            self.waiting_since = None;
            return Ok(());
        }
        let start = *self.waiting_since.get_or_insert(line_start);
        cursor::check_size(start.line, (line_end.offset - start.offset) as usize)
    }

    /// Whether nothing above could change the meaning of a line of plain numbers.
    fn expects_plain_rows(&self) -> bool {
        let Options { columns, exponents, .. } = self.options;
        columns.is_none() && self.lists.open.is_none() && self.table.leaves_rows_alone(*exponents)
    }

    fn read_plain_boards(&mut self, cursor: &mut Cursor) -> Result<(), Fault> {
        let is_clear =
            self.frame.is_clear() && self.skipped.is_clear() && self.options.skip.is_empty();
        let Some(shape) = self.table.last.filter(|_| is_clear && self.expects_plain_rows()) else {
            return Ok(());
        };
        while let Some((cells, len)) = plain::board(cursor.rest, shape, self.options.exponents) {
            self.boards.push(Entry::new(cursor.line(), &cells)?);
            cursor.pass_lines(5, len);
        }
        Ok(())
    }

    #[inline]
    fn plain_row(&mut self, cursor: &mut Cursor) -> Option<Row> {
        let options = self.options;
        let plain = self
            .expects_plain_rows()
            .then(|| PlainLine::parse(cursor.rest, options.exponents))??;
        if !options.skip.is_empty()
            && options.skips(&String::from_utf8_lossy(&cursor.rest[..plain.len]))
        {
            return None;
        }
        let row = plain.to_row(cursor.line());
        cursor.pass_line(plain.len);
        self.lines_with_content += 1;
        Some(row)
    }

    fn finish(&mut self) -> Result<(), Fault> {
        if let Some((line, _)) = self.lists.open {
            return Err(lists::unclosed(line));
        }
        let is_alone = self.options.is_argument && (self.rows, self.lines_with_content) == (1, 1);
        let Some(row) = self.first_row.take().filter(|row| is_alone && row.width == 4) else {
            return self.wall();
        };
        let line = row.line;
        let cells = margins::Margins::default().cells_of(&[row], true)?;
        self.boards.push(Entry::new(line, &cells[..4])?);
        Ok(())
    }

    pub fn read_line(&mut self, line: &Line) -> Result<(), Fault> {
        let (text, options) = (&*line.text, self.options);
        if options.skips(text) {
            self.table.look_for_names(line.number, &Fields::of(text));
            return self.frame.close(&mut self.boards);
        }
        if has_no_content(text) && !self.is_a_row_with_a_mark(line)? {
            return self.take_gap(line);
        }
        self.lines_with_content += 1;
        let may_have_lists = options.columns.is_none();
        if may_have_lists && self.lists.expects(text, options.exponents) {
            return self.read_lists(line);
        }

        let (label, fields, comment) = line::parts(text, self.place(line));
        let header = self.table.header_for(&fields, options)?;
        let place = Place {
            header: header.as_ref().or(self.table.header.as_ref()),
            starts_a_table: header.as_ref().is_some_and(|header| header.line + 1 == line.number),
            ..self.place(line)
        };
        let has_lists = || {
            fields.separator != Separator::Boxes
                && [label, fields.line].iter().any(|text| text.contains(BRACKETS))
        };
        match line::read(label, &fields, place)? {
            Content::Spacing => self.frame.gap(false, &mut self.boards),
            Content::Rows(rows) => self.take_rows(line, (label, &fields, comment), rows, header),
            Content::Other(_) if marks::is_rule(text) => {
                self.table.rule(line.number);
                self.frame.rule(line.number, &mut self.boards)
            }
            Content::Other(_) if text::is_fence(text) => match options.strict {
                true => Err(Fault::not_strict(line.number)),
                false => self.wall(),
            },
            Content::Other(None) if may_have_lists && has_lists() => self.read_lists(line),
            Content::Other(slip) => self.take_text(line, text, slip),
        }
    }

    /// With `--columns`, a row's first field may be `#1`. But `# 1` and `#Old:` could start a comment.
    fn is_a_row_with_a_mark(&self, line: &Line) -> Result<bool, Fault> {
        let Some(comment) = self.options.columns.and(Comment::of(&line.text)) else {
            return Ok(false);
        };
        let (_, fields, _) = line::parts(&line.text, self.place(line));
        let place = Place { header: self.table.header.as_ref(), ..self.place(line) };
        let shape = self.table.names.as_ref().map(|names| names.shape).or(place.shape);
        let has_a_label = line.text.split_whitespace().next().is_some_and(|w| w.ends_with(':'));
        let is_unlike_a_row = match shape {
            Some(shape) if shape == fields.shape() => false,
            Some(shape) => has_a_label || shape.separator != fields.separator,
            None => has_a_label,
        };
        if is_unlike_a_row {
            return Ok(false);
        }
        match (line::read("", &fields, place), comment) {
            (Ok(Content::Rows(_)), Comment::Spaced) => {
                let help =
                    "if it is a row, put its first field in double quotes; if not, remove it";
                Err(Fault::new(line.number, "this could be a row or a comment").with_help(help))
            }
            (Ok(Content::Rows(_)) | Err(_), Comment::Tight) => Ok(true),
            _ => Ok(false),
        }
    }

    /// A blank line or a comment.
    fn take_gap(&mut self, line: &Line) -> Result<(), Fault> {
        let (text, comment) = (&*line.text, Comment::of(&line.text));
        if comment.is_some() {
            let words = text.trim_start_matches(['#', '/', ' ']);
            self.table.look_for_names(line.number, &Fields::of(words));
        }
        if comment == Some(Comment::Tight) {
            let slip = line::slip_in(text, self.place(line));
            self.skipped.line(
                line,
                text,
                slip,
                false,
                self.frame.spellings.has(Spellings::BLANK),
            )?;
        }
        // Brackets say where their boards are, whatever lines stand between the rows.
        if self.lists.depth > 0 && self.frame.rows() > 0 {
            return Ok(());
        }
        self.frame.gap(comment.is_none(), &mut self.boards)
    }

    fn place(&self, line: &Line) -> Place<'a> {
        Place {
            line: line.number,
            rows: self.frame.rows(),
            header: None,
            starts_a_table: false,
            shape: self.table.last,
            options: self.options,
        }
    }

    /// `header` is what the names just above would be for these rows.
    fn take_rows(
        &mut self,
        line: &Line,
        (label, fields, comment): (&str, &Fields, &str),
        mut rows: Vec<Row>,
        header: Option<Header>,
    ) -> Result<(), Fault> {
        if line.may_be_cut && !self.options.is_argument {
            line::check_end(fields, &rows[0], self.place(line), self.frame.spellings)?;
        }
        self.skipped.beside_cells(line, [label, "", comment], None)?;
        self.settle_names(header)?;
        if rows.len() == 2 {
            self.lists.check_pair(self.place(line))?;
            self.frame.hold_next_board();
        }
        if label.is_empty() && self.table.may_count(self.options.exponents) {
            if let Some(names) = Names::of(line.number, fields).filter(|names| names.are_numbers) {
                rows[0].doubt = Some(Doubt::Header);
                self.table.look_for_names(line.number, fields);
                self.table.names = Some(Names { is_a_row_too: true, ..names });
            }
        }
        rows.into_iter().try_for_each(|row| self.push(row))
    }

    /// The names that were waiting are this header, or else were none.
    fn settle_names(&mut self, header: Option<Header>) -> Result<(), Fault> {
        let Some(names) = self.table.names.take() else { return Ok(()) };
        let Some(header) = header else {
            return if names.is_a_row_too { Ok(()) } else { self.skipped.names(&names) };
        };
        if names.is_a_row_too && header.index > 0 {
            self.frame.drop_doubtful_lines(&mut self.boards)?;
        }
        if self.options.strict && !self.table.expects(&header) {
            return Err(Fault::not_strict(names.line));
        }
        self.frame.start_table();
        self.table.start(header, names.are_numbers);
        Ok(())
    }

    fn read_lists(&mut self, line: &Line) -> Result<(), Fault> {
        let Scanned { items, label, remark, comment, slip, has_rows } =
            self.lists.scan(line, self.place(line))?;
        if !has_rows && self.lists.open.is_none() && !lists::is_punctuation(&label) {
            return self.take_text(line, &label, slip);
        }
        self.skipped.beside_cells(line, [&label, &remark, &comment], slip.as_ref())?;
        if has_rows {
            self.settle_names(None)?;
        }
        let result = items.into_iter().try_for_each(|item| match item {
            Item::Wall => self.frame.close(&mut self.boards),
            Item::Row { row, may_run_on } => {
                if may_run_on {
                    self.frame.hold_next_board();
                }
                self.push(row)
            }
        });
        result.map_err(|fault| slip.filter(|_| fault.is_row_count).map_or(fault, |slip| slip.fault))
    }

    #[inline]
    fn push(&mut self, row: Row) -> Result<(), Fault> {
        if self.table.shuffled.is_some() {
            self.table.ignored_order(row.shape).map_or(Ok(()), |names| names.check(&row))?;
        }
        self.rows += 1;
        if self.rows == 1 {
            self.first_row = Some(row.clone());
        }
        if row.doubt.is_none() {
            self.table.last = Some(row.shape);
            if self.skipped.end(&row, self.frame.rows() == 0)? {
                self.frame.hold_next_board();
            }
        }
        self.frame.push(row, &mut self.boards)
    }

    /// A line that is no row and no gap: a header's names, or text. `text` is what counts of it.
    fn take_text(&mut self, line: &Line, text: &str, slip: Option<Slip>) -> Result<(), Fault> {
        let fields = match self.options.columns {
            Some(_) => line::parts(text, self.place(line)).1,
            None => Fields::of(text),
        };
        self.table.look_for_names(line.number, &fields);
        let names = Names::of(line.number, &fields);
        let slip = slip.or_else(|| line::slip_in(text, self.place(line)));
        let has_blank_cells = self.frame.spellings.has(Spellings::BLANK);
        let skipped = self.skipped.line(line, text, slip.clone(), names.is_some(), has_blank_cells);

        // If the line is a damaged row, the frame does not end here, and so stays in doubt.
        if skipped.is_ok() || !self.frame.is_in_doubt() {
            let slip = slip.filter(|_| self.frame.rows() > 0);
            // Above a spreadsheet's first row, lines such as `,,,` only stand between its titles.
            let is_a_title = self.table.is_yet_to_start() && fields.separator != Separator::Spaces;
            let closed = match is_a_title {
                true => self.frame.drop_doubtful_lines(&mut self.boards),
                false => self.frame.close(&mut self.boards),
            };
            closed.map_err(|fault| self.skipped.interruption(fault, line, slip))?;
        }
        skipped?;
        self.settle_names(None)?;
        self.table.names = names;
        Ok(())
    }

    /// A point that no board may cross.
    fn wall(&mut self) -> Result<(), Fault> {
        self.frame.close(&mut self.boards)?;
        self.settle_names(None)
    }
}
