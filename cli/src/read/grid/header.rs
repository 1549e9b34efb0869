//! A table's header: which columns hold the cells, and in what order.

use super::fields::{Fields, Separator, Shape, width_for};
use super::marks::stem;
use super::order::{self, Shuffled, is_run, numbers_in};
use crate::fault::Fault;
use crate::read::text::starts_with_digit;
use crate::read::{Columns, cell};
use std::collections::HashSet;
use std::ops::Range;

/// A line of distinct names. It is a header if a row of its shape comes next, and otherwise text.
pub struct Names {
    pub line: u64,
    pub text: String,
    pub shape: Shape,
    pub names: Vec<String>,
    /// Whether they are `0,1,2,3` or the like, as a table's default names are.
    pub are_numbers: bool,
    /// Whether those numbers are valid exponents too.
    pub is_a_row_too: bool,
}

#[derive(Clone)]
pub struct Header {
    pub line: u64,
    /// That of its rows.
    pub shape: Shape,
    pub names: Vec<String>,
    /// The field of each cell, in reading order. Empty if only the user can know them.
    pub cells: Vec<usize>,
    /// The number of fields at the start that are an index or a margin.
    pub index: usize,
    /// Whether the cells' names look alike, which a line of ordinary words never does.
    pub has_alike_names: bool,
}

impl Names {
    pub fn of(line: u64, fields: &Fields) -> Option<Names> {
        let names: Vec<&str> = fields.all.iter().copied().filter(|name| !name.is_empty()).collect();
        let count = names.len();
        if count < 4 {
            return None;
        }
        let is_name = |name: &&str| {
            let is_place = name.contains(['-', '_']) && numbers_in(name).len() == 2;
            let is_cell = cell::is_cell(name, false);
            !is_cell
                && (name.contains(char::is_alphabetic) && !starts_with_digit(name)
                    || is_place
                    || *name == "#")
        };
        let others = || names.iter().filter(|name| !is_name(name));
        // Beside the names of cells, another column may be called `empty` or `2nd`.
        let has_odd_names =
            matches!(others().count(), 1 | 2) && Shuffled::of(line, fields).is_some();
        let numbers = others().filter(|_| !has_odd_names).map(|name| name.parse().ok());
        let numbers: Vec<u32> = numbers.collect::<Option<_>>()?;
        // Four numbers in another order, with nothing else on their line, are more likely exponents.
        let are_numbers = matches!(numbers.len(), 4 | 16)
            && is_run(&numbers)
            && numbers.iter().min() <= Some(&1)
            && (numbers.is_sorted() || fields.all.len() > 4);
        let are_distinct = names.iter().collect::<HashSet<_>>().len() >= count.min(16);
        (are_distinct && (are_numbers || numbers.is_empty())).then(|| Names {
            line,
            text: fields.line.into(),
            shape: fields.shape(),
            names: fields.all.iter().map(|&name| name.into()).collect(),
            are_numbers,
            is_a_row_too: false,
        })
    }

    /// The header that these names are for a line with these fields, if they fit.
    pub fn above(&self, row: &Fields, columns: Option<Columns>) -> Result<Option<Header>, Fault> {
        let mut names = self.names.clone();
        if row.all.len() == names.len() + 1 && self.leaves_out_an_index(row) {
            names.insert(0, String::new());
        }
        if row.separator != self.shape.separator || row.all.len() != names.len() {
            return Ok(None);
        }
        let mut index = names.iter().take_while(|name| name.is_empty()).count();
        let end = names.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1);
        if matches!(end - index, 5 | 17) && names_an_index(&names[index]) {
            index += 1;
        }
        let range = columns.map(Columns::range).or_else(|| cell_columns(&names, index..end));
        let range = range.filter(|range| range.end <= names.len()).unwrap_or_default();
        let cell_names = &names[range.clone()];
        let has_alike_names = !range.is_empty() && are_alike(cell_names);
        let cells = match has_alike_names {
            true => {
                let order = order::of(&Vec::from_iter(cell_names.iter().map(String::as_str)));
                let order = order.ok_or_else(|| order::in_doubt(self.line))?;
                order.into_iter().map(|at| range.start + at).collect()
            }
            false => range.collect(),
        };
        Ok(Some(Header {
            line: self.line,
            shape: row.shape(),
            names,
            cells,
            index,
            has_alike_names,
        }))
    }

    /// pandas indents its header past the index, and R quotes both. Neither gives it a field.
    fn leaves_out_an_index(&self, row: &Fields) -> bool {
        let indent = self.text.len() - self.text.trim_start().len();
        let juts_out = row.line.get(..indent).is_some_and(|start| start.trim_start().contains(' '));
        let are_quoted = self.text.starts_with('"') && row.line.starts_with('"');
        row.separator == Separator::Spaces && juts_out || are_quoted
    }
}

impl Header {
    /// Whether its rows would read the same without it.
    pub fn changes_nothing(&self) -> bool {
        self.cells.len() == self.shape.len && self.cells.is_sorted()
    }
}

/// All named columns, or the only 4 or 16 whose names look alike, as in `a,b,c,d,note`.
fn cell_columns(names: &[String], named: Range<usize>) -> Option<Range<usize>> {
    let filled = names[named.clone()].iter().filter(|name| !name.is_empty()).count();
    let width = width_for(filled);
    if named.len() == width {
        return Some(named);
    }
    let ranges = (named.start..=named.end.checked_sub(width)?).map(|start| start..start + width);
    let mut alike = ranges.filter(|range| are_alike(&names[range.clone()]));
    alike.next().filter(|_| alike.next().is_none())
}

/// `cell0 cell1 ...` share a stem, and `a b c d` or `0 1 2 3` have at most one letter each.
fn are_alike(names: &[String]) -> bool {
    let first = stem(&names[0]);
    let is_alike = |name: &String| super::marks::are_alike(&first, &stem(name));
    names.iter().all(|name| !name.is_empty() && !name.contains('=') && is_alike(name))
}

fn names_an_index(name: &str) -> bool {
    const NAMES: [&str; 8] = ["index", "idx", "id", "row", "no", "#", "(index)", "unnamed: 0"];
    NAMES.iter().any(|known| known.eq_ignore_ascii_case(name))
}
