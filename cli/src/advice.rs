//! The line of help under a fault. An option is advised only after a trial on the input's start.

use crate::fault::{Cure, Fault};
use crate::form::Form;
use crate::read::cell::{is_cell, is_cell_or_number};
use crate::read::comment::Comment;
use crate::read::{Columns, Options, Reader, text, word};
use crate::skip_pattern;
use regex::Regex;

/// An input that is shorter than this is taken to have arrived whole.
const SHORT: usize = 4096;
/// The last column in which a board is looked for.
const LAST_START: usize = 64;

/// `line` is the one at fault, and `head` is the start of the input.
pub fn help(fault: &Fault, line: &str, head: &[u8], options: &Options) -> String {
    if head.iter().take(SHORT).filter(|&&byte| byte == 0).count() > 1 {
        return "the input has NUL bytes: if it is UTF-16, save it with a byte-order mark".into();
    }
    let tried = || {
        let before = Trial::of(head, options);
        Adviser { fault, line, fields: text::fields(line), head, options, before }.advice()
    };
    let general = match &fault.cure {
        Cure::Help(help) => return help.clone(),
        Cure::NoExponents => return "if the numbers are tile values, drop --exponents".into(),
        Cure::Columns(_) => "if 4 or 16 columns hold the cells, add --columns FIRST-LAST",
        _ if fault.is_row_count => "a row may be missing or extra: give each board four",
        _ if Comment::of(line).is_some() => {
            "mend this line; for a comment, put a space after its mark"
        }
        Cure::Skip if options.strict => "drop --strict, or mend this line",
        Cure::Skip | Cure::Unknown => "mend this line, so that it is one row or a whole board",
    };
    tried().unwrap_or(general.into())
}

/// How far some options get.
struct Trial {
    boards: usize,
    has_records: bool,
    form: Form,
    fault: Option<Fault>,
}

impl Trial {
    fn of(input: &[u8], options: &Options) -> Trial {
        let (mut reader, mut entries) = (Reader::new(options), Vec::new());
        let fault = reader.feed(input, input.len() < SHORT, &mut entries).err();
        let has_records = entries.iter().any(|entry| entry.is_record);
        Trial { boards: entries.len(), has_records, form: reader.form(), fault }
    }
}

struct Adviser<'a> {
    fault: &'a Fault,
    line: &'a str,
    fields: Vec<&'a str>,
    head: &'a [u8],
    options: &'a Options,
    /// That of the options as they are.
    before: Trial,
}

impl Adviser<'_> {
    fn advice(&self) -> Option<String> {
        let is_first = self.before.form == Form::Grid && self.before.boards == 0;
        let may_be_a_grouped_word = is_first && matches!(self.fields.len(), 2..=8);
        let as_a_word = word::readings(self.line).filter(|_| may_be_a_grouped_word);
        as_a_word
            .or_else(|| self.skip())
            .or_else(|| self.columns_or_exponents())
            .or_else(|| self.grid())
    }

    /// Whether the line has most of a board's cells, or 16 fields with one odd spelling among them.
    fn looks_like_a_board(&self) -> bool {
        let is_cell = |field: &&str| is_cell(field, false) || is_cell(field, true);
        let has_one_odd_spelling = |fields: &[&str]| {
            let odd: Vec<&str> = fields.iter().copied().filter(|field| !is_cell(field)).collect();
            odd.len() < 15 && odd.iter().all(|&field| field == odd[0])
        };
        let is_long_word =
            |field: &&str| field.chars().filter(char::is_ascii_hexdigit).count() >= 12;
        self.fields.iter().filter(|field| is_cell(field)).count() >= 12
            || self.fields.windows(16).any(has_one_odd_spelling)
            || matches!(self.before.form, Form::Hex | Form::Bits)
                && self.fields.iter().any(is_long_word)
    }

    fn skip(&self) -> Option<String> {
        if self.fault.cure != Cure::Skip || self.line.trim().is_empty() || self.looks_like_a_board()
        {
            return None;
        }
        // Without a table's mistyped row, a blank line beside it could pass for one.
        let separators = self.line.matches([',', ';', '\t', '|']).count();
        let could_be_a_cell = |field: &&str| is_cell_or_number(field, self.options.exponents);
        // A spreadsheet's errors, such as `#N/A`, stand for cells.
        let starts_with_a_cell =
            self.fields.first().is_some_and(could_be_a_cell) || self.line.starts_with('#');
        let has_no_title = starts_with_a_cell && !self.line.contains(text::BRACKETS);
        let has_a_tile = self.fields.iter().any(|field| !field.is_empty() && is_cell(field, false));
        if separators >= 3 && has_no_title && has_a_tile {
            return None;
        }

        let pattern = skip_pattern::like(self.line);
        let mut options = self.options.clone();
        options.skip.push(Regex::new(&pattern).ok()?);
        let trial = Trial::of(self.head, &options);
        let may_be_a_row = self.fields.iter().filter(|field| could_be_a_cell(field)).count() >= 3;
        let may_hide_boards = may_be_a_row || self.options.is_argument;
        let loses_boards = trial.boards < self.before.boards.max(may_hide_boards.into());
        let loses_a_row =
            trial.fault.is_some_and(|fault| fault.is_row_count && fault.cure != Cure::Skip);
        let quote = if cfg!(windows) { '"' } else { '\'' };
        (!loses_boards && !loses_a_row).then(|| {
            format!("if such lines are no part of a board, add --skip {quote}{pattern}{quote}")
        })
    }

    fn columns_or_exponents(&self) -> Option<String> {
        let ranges = self.likely_columns();
        // The best trials so far: their boards, their columns, and whether they read exponents.
        let (mut most, mut found, mut with_exponents) = (self.before.boards, Vec::new(), false);
        for exponents in [false, true].into_iter().filter(|&on| on >= self.options.exponents) {
            for columns in
                [self.options.columns].into_iter().chain(ranges.iter().copied().map(Some))
            {
                let trial =
                    Trial::of(self.head, &Options { columns, exponents, ..self.options.clone() });
                if trial.fault.is_some_and(|fault| fault.cure == Cure::NoExponents) {
                    continue;
                }
                let is_a_tie = trial.boards == most && exponents == with_exponents;
                if trial.boards > most {
                    (most, found, with_exponents) = (trial.boards, vec![columns], exponents);
                } else if is_a_tie && matches!(found[..], [Some(_), ..]) {
                    found.push(columns);
                }
            }
        }
        let add = match with_exponents != self.options.exponents {
            true => "if the numbers are exponents, add --exponents",
            false => "add",
        };
        Some(match found[..] {
            [] => return None,
            [Some(only)] if self.options.columns.is_none() => format!("{add} --columns {only}"),
            // A move or an id can look like a tile, so only the user can choose.
            [Some(_), _, ..] => {
                let named: Vec<_> =
                    found.iter().flatten().take(3).map(Columns::to_string).collect();
                let more = if found.len() > 3 { " or later" } else { "" };
                format!(
                    "{add} --columns FIRST-LAST: the cells could be {}{more}",
                    named.join(" or ")
                )
            }
            _ => add.into(),
        })
    }

    /// The ranges that could hold the cells of this line.
    fn likely_columns(&self) -> Vec<Columns> {
        let width = if self.looks_like_a_board() { 16 } else { 4 };
        // Picking some columns of a larger board, or of one that lacks cells, would lose tiles.
        let is_other_size = matches!(self.fields.len(), 5..=15 | 25 | 36 | 49 | 64)
            && self.fields.iter().all(|field| is_cell(field, self.options.exponents));
        let starts = match &self.fault.cure {
            _ if self.options.columns.is_some() || self.before.form != Form::Grid => 0..0,
            Cure::Columns(named) if named.len() >= width => {
                return vec![Columns::from_range(named.clone())];
            }
            Cure::Columns(_) if width == 4 => 0..0,
            _ if is_other_size || self.fault.is_row_count || self.before.boards > 0 => 0..0,
            _ => 0..LAST_START.min(self.line.len()),
        };
        let lines = format!("{}\n", self.line).repeat(4);
        let has_numbers = |&columns: &Columns| {
            let options =
                |exponents| Options { columns: Some(columns), exponents, ..Options::default() };
            [false, true]
                .iter()
                .any(|&exponents| Trial::of(lines.as_bytes(), &options(exponents)).boards > 0)
        };
        starts.map(|start| Columns::from_range(start..start + width)).filter(has_numbers).collect()
    }

    /// A grid's reader would take every list in a record for a board.
    fn grid(&self) -> Option<String> {
        let is_json =
            self.before.form == Form::Json && !self.before.has_records && !self.line.contains('{');
        let options = Options { from: Some(Form::Grid), ..self.options.clone() };
        let reads_more = || Trial::of(self.head, &options).boards > self.before.boards;
        (is_json && reads_more())
            .then(|| "for boards that are not plain JSON, add --from grid".into())
    }
}
