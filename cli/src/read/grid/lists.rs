//! Reads rows in brackets, as programming languages print them.
//!
//! An innermost list of 4 or 16 cells is a row or a board. Any other bracket ends a board, and the
//! rest of the line is text.

use super::fields::{Separator, Shape};
use super::line::Place;
use super::marks::stem;
use super::plain::PlainLine;
use super::row::Row;
use super::slip::Slip;
use crate::fault::Fault;
use crate::read::cell::is_cell;
use crate::read::comment::{self, Comment};
use crate::read::cursor::Line;
use crate::read::text::{self, BRACKETS};
use regex::Regex;
use std::borrow::Cow;
use std::ops::Range;
use std::sync::LazyLock;

const OPENING: [char; 3] = ['[', '(', '{'];

/// What NumPy, PyTorch, TensorFlow and C write around an array, some of which looks like cells.
static NOTATION: LazyLock<Regex> = LazyLock::new(|| {
    let scalar = r"np\.[[:word:]]+\((?<number>[0-9.e+]+)\)";
    let keyword =
        r"(?-u:\b)(?:shape|dtype|device|grad_fn|requires_grad)=(?:\([0-9, ]*\)|[^,) ]*),?";
    let dimensions = r"(?:\[[0-9]+\])+ *(?<equals>=)";
    Regex::new(&[scalar, keyword, dimensions].join("|")).expect("it is valid")
});

#[derive(Default)]
pub struct Lists {
    /// The brackets that are open around the next line.
    pub depth: usize,
    /// A list of cells that goes on in the next line, and the line where it began.
    pub open: Option<(u64, String)>,
    /// The latest run of lines that have two bare rows each.
    lines_of_pairs: Range<u64>,
}

pub enum Item {
    /// If it `may_run_on`, only what follows shows that its board has no fifth row.
    Row { row: Row, may_run_on: bool },
    /// No board crosses it.
    Wall,
}

#[derive(Default)]
pub struct Scanned {
    pub items: Vec<Item>,
    pub has_rows: bool,
    /// The text before the first row, or all of it if there is none.
    pub label: String,
    /// The text between the rows, and after them.
    pub remark: String,
    /// A comment that must pass the rule for text.
    pub comment: String,
    /// That of the first list that has the look of a row, but is none.
    pub slip: Option<Slip>,
}

impl Lists {
    /// Whether the line goes on with a list, or starts with one of plain numbers.
    pub fn expects(&self, line: &str, exponents: bool) -> bool {
        let inside =
            line.trim_ascii_start().strip_prefix('[').map(|rest| rest.trim_start_matches('['));
        let first = inside.and_then(|inside| inside.split_once(']'));
        self.open.is_some()
            || first.is_some_and(|(cells, _)| PlainLine::of_list(cells, exponents).is_some())
    }

    pub fn scan(&mut self, line: &Line, place: Place) -> Result<Scanned, Fault> {
        let has_notation = line.text.contains('=') || line.text.contains('(');
        let text = if has_notation {
            NOTATION.replace_all(&line.text, "$number$equals")
        } else {
            Cow::from(&*line.text)
        };
        let (first_line, text) = match self.open.take() {
            Some((first_line, start)) => (first_line, Cow::from(format!("{start}\n{text}"))),
            None => (line.number, text),
        };
        let mut scanner = Scanner::new(Place { line: first_line, ..place }, self.depth);
        let mut rest = &*text;
        while let Some(after) = scanner.step(rest) {
            rest = after;
            scanner.place.line = line.number;
        }
        let Scanner { mut found, since_row, depth, open, bare_rows, has_arrow, .. } = scanner;
        *if found.has_rows { &mut found.remark } else { &mut found.label } += &since_row;

        if !found.has_rows && open.is_none() && !is_punctuation(&found.label) {
            found.label = text.to_string();
        }

        // A bracket that prose leaves open encloses nothing.
        let is_prose = !found.has_rows && open.is_none() && !text.trim_end().ends_with(OPENING);
        (self.depth, self.open) = (if is_prose { depth.min(self.depth) } else { depth }, open);
        if line.may_be_cut && found.has_rows && depth > 0 {
            return Err(unclosed(line.number));
        }
        if has_arrow {
            return Err(side_by_side(line.number));
        } else if bare_rows == 2 {
            self.check_pair(place)?;
        }
        // More than two bare rows on a line must be whole boards.
        if bare_rows > 2 {
            found.items.insert(0, Item::Wall);
            found.items.push(Item::Wall);
        }
        Ok(found)
    }

    /// Two rows on a line are half a board only if its other half is the one line beside them.
    pub fn check_pair(&mut self, Place { line, rows, .. }: Place) -> Result<(), Fault> {
        let Range { start, end } = self.lines_of_pairs;
        let first = if end == line { start } else { line };
        self.lines_of_pairs = first..line + 1;
        match (line - first, rows) {
            (0, 2) | (2.., _) => Err(side_by_side(first)),
            _ => Ok(()),
        }
    }
}

fn side_by_side(line: u64) -> Fault {
    Fault::new(line, "found boards side by side").with_help("put each board below the one before")
}

pub fn unclosed(line: u64) -> Fault {
    Fault::new(line, "the input ends inside brackets: expected a closing one")
}

struct Scanner<'a> {
    place: Place<'a>,
    depth: usize,
    found: Scanned,
    open: Option<(u64, String)>,
    /// The text since the last row.
    since_row: String,
    /// The rows of four cells that no other bracket encloses.
    bare_rows: usize,
    /// Whether there is text between those, other than labels.
    has_arrow: bool,
    /// Whether a call such as `array(` is open inside a list.
    is_in_item: bool,
}

impl<'a> Scanner<'a> {
    fn new(place: Place<'a>, depth: usize) -> Scanner<'a> {
        let (found, open, since_row, bare_rows, has_arrow, is_in_item) = Default::default();
        Scanner { place, depth, found, open, since_row, bare_rows, has_arrow, is_in_item }
    }

    /// Reads up to the next list or lone bracket, and returns the text after it.
    fn step<'t>(&mut self, text: &'t str) -> Option<&'t str> {
        let (before, from) = text.split_at(text.find(BRACKETS).unwrap_or(text.len()));
        let may_follow = |remark| self.found.has_rows || self.depth > 0 && is_punctuation(remark);
        let cut = comment::cuts(before).next().filter(|&(remark, ..)| may_follow(remark));
        if let Some((remark, ..)) = cut {
            self.since_row += remark;
            // After a remark, the mark may stand inside a string or a label.
            let rest = &text[remark.len()..];
            if Comment::of(rest) == Some(Comment::Tight) || !is_punctuation(remark) {
                self.found.comment = rest.into();
            }
            return None;
        } else if from.is_empty() {
            self.since_row += before;
            return None;
        }
        // The name in `array([...` is notation, and the arguments in `max(2, 4, 0, 8)` are no row.
        let is_call = from.starts_with('(') && before.ends_with(char::is_alphanumeric);
        let first_argument = from[1..].trim_start();
        let is_notation =
            is_call && (first_argument.is_empty() || first_argument.starts_with(OPENING));
        let is_in_name = |c: char| c.is_alphanumeric() || "_.".contains(c);
        self.since_row += if is_notation { before.trim_end_matches(is_in_name) } else { before };

        let opens = from.starts_with(OPENING);
        match from[1..].find(BRACKETS).map(|len| 1 + len) {
            Some(end) if opens && !from[end..].starts_with(OPENING) => {
                self.list(&from[..=end], is_call);
                Some(&from[end + 1..])
            }
            None if opens && !is_call && goes_on(from, self.place.options.exponents) => {
                self.open = Some((self.place.line, from.into()));
                None
            }
            _ => {
                // In `[array([...]), array([...])]`, each array may be a row of one board.
                let opens_an_item = is_notation && self.depth > 0;
                let closes_an_item = from.starts_with(')') && self.is_in_item;
                if opens_an_item || closes_an_item {
                    self.is_in_item = opens_an_item;
                } else {
                    self.found.items.push(Item::Wall);
                }
                self.depth = if opens { self.depth + 1 } else { self.depth.saturating_sub(1) };
                self.since_row += &from[..1];
                Some(&from[1..])
            }
        }
    }

    /// `list` has a bracket at each end, and none inside.
    fn list(&mut self, list: &str, is_call: bool) {
        let Place { line, rows, options, .. } = self.place;
        let (inside, found) = (&list[1..list.len() - 1], &mut self.found);
        let Some(mut row) = row_in(inside, line, options.exponents).filter(|_| !is_call) else {
            // The `[2]` of a menu is no short row.
            let cells = cells_in(inside);
            if found.slip.is_none() && (cells.len() > 2 || text::is_label(&self.since_row)) {
                found.slip = Slip::of(line, &self.since_row, &cells, rows, options.exponents);
            }
            self.since_row += list;
            return;
        };

        let text = std::mem::take(&mut self.since_row);
        let (is_bare, is_label) = (self.depth == 0, text::is_label(&text));
        if is_bare && row.width == 4 {
            self.bare_rows += 1;
            self.has_arrow |= found.has_rows && !is_label && !is_punctuation(&text);
        }
        if is_bare || is_label {
            row.label = stem(&text);
        }
        if !is_punctuation(&text) {
            *if found.has_rows { &mut found.remark } else { &mut found.label } += &(text + " ");
        }
        let may_run_on = row.width == 4 && (!is_bare || found.has_rows);
        self.place.rows += row.width / 4;
        found.has_rows = true;
        found.items.push(Item::Row { row, may_run_on });
    }
}

/// Whether nothing is left of some text once its brackets and their commas are gone.
pub fn is_punctuation(text: &str) -> bool {
    text.chars().all(|c| c.is_whitespace() || ",;".contains(c) || BRACKETS.contains(&c))
}

fn row_in(inside: &str, line: u64, exponents: bool) -> Option<Row> {
    let row =
        PlainLine::of_list(inside, exponents).map(|plain| plain.to_row(line)).or_else(|| {
            let cells = cells_in(inside);
            let is_row = matches!(cells.len(), 4 | 16) && has_even_rows(inside);
            let shape = Shape { separator: Separator::Groups, len: cells.len() };
            is_row.then(|| Row::new(line, shape, &cells, exponents))?
        })?;
    let shape = Shape { separator: Separator::Groups, len: row.width };
    Some(Row { shape, doubt: None, ..row })
}

fn cells_in(inside: &str) -> Vec<&str> {
    let mut cells = text::fields(inside.trim());
    // Only commas and spaces separate a list's items, so tabs leave no blank fields.
    cells.retain(|cell| !cell.is_empty() || inside.contains(','));
    cells
}

/// Whether an open list has only cells so far, and could yet be a row or a board.
fn goes_on(list: &str, exponents: bool) -> bool {
    const LONGEST: usize = 4096;
    let cells = cells_in(&list[1..]);
    list.len() < LONGEST && cells.len() <= 16 && cells.iter().all(|cell| is_cell(cell, exponents))
}

/// Semicolons or slashes must split a list into rows. Line breaks may only wrap it.
fn has_even_rows(inside: &str) -> bool {
    let lengths = |marks: &[char]| -> Vec<usize> {
        let pieces = inside.split(marks).filter(|piece| !piece.trim().is_empty());
        pieces.map(|piece| cells_in(piece).len()).collect()
    };
    if inside.contains([';', '/']) {
        return lengths(&[';', '/']).iter().all(|&len| len == 4 || len == 1);
    }
    let lines = if inside.contains('\n') { lengths(&['\n']) } else { Vec::new() };
    lines.windows(2).all(|pair| pair[1] <= pair[0])
}
