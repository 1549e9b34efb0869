//! A table's shape, and which of its columns hold the cells: by `--columns`, or by its header.

use super::token::{is_bar, is_space, separator};
use crate::stream::read::Columns;
use std::ops::Range;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Shape {
    /// A space where there is no other, and `[` inside brackets.
    pub separator: char,
    pub has_borders: bool,
    pub len: usize,
}

/// A line split by its commonest separator, or else by spaces.
pub struct Fields<'a> {
    pub line: &'a str,
    pub all: Vec<&'a str>,
    pub shape: Shape,
}

impl<'a> Fields<'a> {
    pub fn of(line: &'a str) -> Fields<'a> {
        let inside = line.trim().strip_prefix(is_bar).and_then(|rest| rest.strip_suffix(is_bar));
        // `|2|8|` is four cells with no borders, but `| 2 | 8 |` is two.
        let inside = inside.filter(|text| {
            line.starts_with("| ") || !matches!(text.matches(is_bar).count(), 1 | 13)
        });
        let text = inside.unwrap_or(line);
        let split = |kind: char| {
            let mut in_quotes = false;
            let fields = text.split(move |c| {
                in_quotes ^= c == '"';
                !in_quotes && if kind == ' ' { is_space(c) } else { separator(c) == Some(kind) }
            });
            let fields = fields.filter(|field| kind != ' ' || !field.is_empty());
            let all = fields.map(|field| field.trim_matches(|c| is_space(c) || "\"'".contains(c)));
            (kind, all.collect::<Vec<_>>())
        };
        let count = |&kind: &char| text.matches(|c| separator(c) == Some(kind)).count();
        let separated = ['\t', ',', ';', '|'].into_iter().max_by_key(count).map(split);
        let is_likely = |(_, all): &(char, Vec<_>)| {
            all.len() > 3 || all.len() > 1 && (inside.is_some() || all.len() >= split(' ').1.len())
        };
        let (separator, all) = separated.filter(is_likely).unwrap_or_else(|| split(' '));
        let shape = Shape { separator, has_borders: inside.is_some(), len: all.len() };
        Fields { line, all, shape }
    }

    /// Those that `--columns` picks, or all of them.
    pub fn picked(&self, columns: Option<Columns>) -> &[&'a str] {
        columns.and_then(|columns| self.all.get(columns.range())).unwrap_or(&self.all)
    }
}

/// A line of names, one for each column.
pub struct Header {
    pub line: u64,
    pub shape: Shape,
    /// The columns with names. Those before them are an index or a margin.
    pub named: Range<usize>,
    /// Among more names than cells, the only 4 or 16 that look alike, as in `a,b,c,d,note`.
    cells: Option<Range<usize>>,
    /// pandas indents its header, and R quotes it. Both leave out the index's field.
    indent: usize,
    is_quoted: bool,
    /// The first of its names, if they count up as a table's default ones do.
    pub counts_from: Option<usize>,
}

impl Header {
    /// The line as a header, if it has the shape of one. Whether it is no row is not asked.
    pub fn of(line: u64, fields: &Fields, columns: Option<Columns>) -> Option<Header> {
        const INDEXES: [&str; 8] =
            ["index", "idx", "id", "row", "no", "#", "(index)", "unnamed: 0"];
        let (all, shape) = (fields.picked(columns), fields.shape);
        let first = all.iter().position(|name| !name.is_empty())?;
        let end = all.iter().rposition(|name| !name.is_empty())? + 1;
        let is_index =
            matches!(end - first, 5 | 17) && INDEXES.contains(&&*all[first].to_lowercase());
        let named = first + usize::from(is_index)..end;
        let (names, width) = (&all[named.clone()], if named.len() < 16 { 4 } else { 16 });
        let stem = |name: &str| {
            Some(name.replace(|c: char| !c.is_alphabetic(), "")).filter(|stem| stem.len() > 1)
        };
        let are_alike = |names: &[&str]| names.iter().all(|name| stem(name) == stem(names[0]));
        let alike: Vec<_> =
            (named.start..).zip(names.windows(width)).filter(|(_, part)| are_alike(part)).collect();
        let only = if let [(at, _)] = alike[..] { at..at + width } else { named.clone() };
        let counts =
            |from: &usize| (*from..).zip(names).all(|(number, name)| name.parse() == Ok(number));
        let counts_from = [0, 1].into_iter().find(counts).filter(|_| names.len() == width);
        let indent = fields.line.find(|c| c != ' ').filter(|_| shape.separator == ' ').unwrap_or(0);
        let (cells, is_quoted) =
            ((only.len() == width).then_some(only), fields.line.starts_with('"'));
        let is_prose = shape.separator == ' '
            && (names.len() > width || alike.is_empty() && indent == 0 && !is_quoted && !is_index);
        let header = Header { line, shape, named, cells, indent, is_quoted, counts_from };
        (names.len() >= 4 && !names.contains(&"") && !is_prose).then_some(header)
    }

    pub fn may_lack_a_field(&self) -> bool {
        self.indent > 0 || self.is_quoted
    }

    /// Whether it can say anything about a row of four fields that the row itself does not.
    pub fn places_cells(&self) -> bool {
        self.may_lack_a_field() || self.shape.len != 4
    }

    /// The cells of a line below it. With `None` the line speaks for itself, and the other rows of
    /// its board check its shape. A board on one line has no others, so it must fit.
    pub fn cells_of(&self, fields: &Fields) -> Result<Option<Range<usize>>, String> {
        let Fields { line, all, shape } = fields;
        if shape.separator != self.shape.separator || line.contains(['[', '(', '{']) {
            return Ok(None);
        }
        let (len, width) = (self.shape.len, if self.named.len() < 16 { 4 } else { 16 });
        let juts_out =
            line.get(..self.indent).is_some_and(|start| start.trim_start().contains(' '));
        let has_index = juts_out
            || self.is_quoted && line.starts_with('"')
            || width == 4 && self.may_lack_a_field();
        let index = usize::from(has_index && all.len() == len + 1 && all[len..] != [""]);
        let words = |fields: &[&str]| fields.iter().filter(|field| !field.is_empty()).count();
        if index == 0 && (all.len() != len || width == 16 && juts_out) {
            let has_only_margins =
                len == 16 && all.len() > 16 && words(all) == 16 && all.contains(&"0");
            let is_other = width == 4 || all.len() < 15 || line.contains('/') || has_only_margins;
            let (found, above) = (all.len(), self.line);
            let message = format!("found {found} fields, unlike the header on line {above}");
            return if is_other { Ok(None) } else { Err(message) };
        }
        // Other named columns must be blank, or else only the user knows which are cells.
        let cells = self.cells.clone().map(|cells| cells.start + index..cells.end + index);
        let (filled, names) = (words(&all[self.named.start + index..]), self.named.len());
        if filled == cells.clone().map_or(width, |cells| words(&all[cells])) {
            return Ok(cells.filter(|cells| cells.len() < all.len()));
        }
        Err(format!("found more than {width} columns in use, where the header names {names}"))
    }
}
