//! A line as a table's row: split by one kind of separator.

use super::token::{is_bar, is_space, separator};
use crate::stream::read::Columns;

/// The separator of a line that has only spaces.
pub const SPACES: char = ' ';
/// The separator of any row inside brackets.
pub const BRACKETS: char = '[';

/// What all lines of one table have in common.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Shape {
    pub separator: char,
    /// Whether bars stand at both ends of the line.
    pub has_borders: bool,
    /// The number of fields.
    pub len: usize,
}

/// The cells that a line of so many fields can hold: one row's, or a whole board's.
pub fn width_for(fields: usize) -> usize {
    if fields < 16 { 4 } else { 16 }
}

pub fn count_filled(fields: &[&str]) -> usize {
    fields.iter().filter(|field| !field.is_empty()).count()
}

/// A line split by its commonest separator, or else by spaces.
pub struct Fields<'a> {
    pub line: &'a str,
    pub all: Vec<&'a str>,
    pub shape: Shape,
}

impl<'a> Fields<'a> {
    pub fn of(line: &'a str) -> Fields<'a> {
        let inside = inside_borders(line);
        let (text, has_borders) = (inside.unwrap_or(line), inside.is_some());
        let commonest = commonest_separator(text);
        let fields = split(text, commonest);
        // One or two commas in a longer line are a sentence's.
        let is_separated = match fields.len() {
            0 | 1 => false,
            len @ (2 | 3) => has_borders || len >= split(text, SPACES).len(),
            _ => true,
        };
        let (separator, all) =
            if is_separated { (commonest, fields) } else { (SPACES, split(text, SPACES)) };
        Fields { line, shape: Shape { separator, has_borders, len: all.len() }, all }
    }

    /// Those that `--columns` picks, or all of them.
    pub fn picked(&self, columns: Option<Columns>) -> &[&'a str] {
        columns.and_then(|columns| self.all.get(columns.range())).unwrap_or(&self.all)
    }
}

/// The text between a line's outer bars, if they are borders.
fn inside_borders(line: &str) -> Option<&str> {
    let inside = line.trim().strip_prefix(is_bar)?.strip_suffix(is_bar)?;
    // `|2|8|` is four cells of which two are blank, but `| 2 | 8 |` is two cells inside borders.
    let fields_without_borders = inside.matches(is_bar).count() + 3;
    let ends_are_cells = matches!(fields_without_borders, 4 | 16) && !line.starts_with("| ");
    (!ends_are_cells).then_some(inside)
}

fn commonest_separator(text: &str) -> char {
    let mut counts = [('\t', 0), (',', 0), (';', 0), ('|', 0)];
    for found in text.chars().filter_map(separator) {
        for (kind, count) in &mut counts {
            *count += usize::from(*kind == found);
        }
    }
    counts.into_iter().max_by_key(|&(_, count)| count).map_or(SPACES, |(kind, _)| kind)
}

/// The fields, without the spaces and quotes around them.
pub fn split(text: &str, kind: char) -> Vec<&str> {
    let separates = |c| if kind == SPACES { is_space(c) } else { separator(c) == Some(kind) };
    let mut in_quotes = false;
    let fields = text.split(|c| {
        in_quotes ^= c == '"';
        !in_quotes && separates(c)
    });
    fields
        .filter(|field| kind != SPACES || !field.is_empty())
        .map(|field| field.trim_matches(|c| is_space(c) || matches!(c, '"' | '\'')))
        .collect()
}
