//! A line as a table's row: split by one kind of separator.

use crate::read::text::{BARS, unquoted};

const SPACE: u8 = 1;
const TAB: u8 = 2;
const COMMA: u8 = 4;
const SEMICOLON: u8 = 8;
const BAR: u8 = 16;
const BRACKET: u8 = 32;
const QUOTE: u8 = 64;

/// What each byte may mean. Looking bytes up splits a line about twice as fast as decoding it.
const MARKS: [u8; 256] = {
    let mut marks = [0; 256];
    marks[b' ' as usize] = SPACE;
    marks[b'\t' as usize] = TAB;
    marks[b',' as usize] = COMMA;
    marks[b';' as usize] = SEMICOLON;
    marks[b'|' as usize] = BAR;
    marks["│".as_bytes()[0] as usize] = BAR;
    marks[b'[' as usize] = BRACKET;
    marks[b'"' as usize] = QUOTE;
    marks
};

const SEPARATORS: [(Separator, u8); 4] = [
    (Separator::Bars, BAR),
    (Separator::Semicolons, SEMICOLON),
    (Separator::Tabs, TAB),
    (Separator::Commas, COMMA),
];

/// Room for a board and a few more fields.
const MOST_USUAL: usize = 20;

/// What all lines of one table have in common.
#[derive(Clone, Copy, PartialEq)]
pub struct Shape {
    pub separator: Separator,
    /// The number of fields.
    pub len: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Separator {
    Spaces,
    Tabs,
    Commas,
    Semicolons,
    Bars,
    /// `| 2 | 0 | 2 | 4 |`, or `[2][0][2][4]`.
    Boxes,
    /// `[2, 0, 2, 4]`, or `2 0 2 4 / ...`.
    Groups,
}

/// The cells that a line of so many fields can hold: one row's, or a whole board's.
pub fn width_for(fields: usize) -> usize {
    if fields < 16 { 4 } else { 16 }
}

pub struct Fields<'a> {
    pub line: &'a str,
    /// Without the spaces and quotes around them.
    pub all: Vec<&'a str>,
    pub separator: Separator,
}

impl<'a> Fields<'a> {
    /// Splits by the first kind of separator that gives enough fields for a row, or by spaces.
    pub fn of(line: &'a str) -> Fields<'a> {
        let fields = |separator, all| Fields { line, all, separator };
        let marks = line.bytes().fold(0, |marks, byte| marks | MARKS[usize::from(byte)]);
        if let Some(all) = (marks & (BAR | BRACKET) != 0).then(|| boxes(line)).flatten() {
            return fields(Separator::Boxes, all);
        }
        let is_only_indented = || line.starts_with('\t') && !line.trim().contains('\t');
        let tabs_only_pad =
            || line.contains(",\t") || line.trim().contains(' ') && is_only_indented();
        for (separator, mark) in SEPARATORS {
            if marks & mark != 0 && !(mark == TAB && tabs_only_pad()) {
                let all = split(line, mark);
                if all.len() >= 4 {
                    return fields(separator, all);
                }
            }
        }
        Fields::by_spaces(line, marks & QUOTE != 0)
    }

    /// The line split by each kind of separator in turn.
    pub fn each_way(line: &'a str) -> impl Iterator<Item = Fields<'a>> {
        let by = move |(separator, mark)| Fields { line, all: split(line, mark), separator };
        SEPARATORS.into_iter().map(by).chain([Fields::by_spaces(line, line.contains('"'))])
    }

    fn by_spaces(line: &'a str, has_quotes: bool) -> Fields<'a> {
        let mut all = Vec::with_capacity(MOST_USUAL);
        match (has_quotes, line.is_ascii()) {
            (true, _) => {
                all.extend(split(line, SPACE | TAB).into_iter().filter(|field| !field.is_empty()))
            }
            (false, true) => all.extend(line.split_ascii_whitespace().map(unquoted)),
            (false, false) => all.extend(line.split_whitespace().map(unquoted)),
        }
        Fields { line, all, separator: Separator::Spaces }
    }

    pub fn shape(&self) -> Shape {
        Shape { separator: self.separator, len: self.all.len() }
    }
}

fn boxes<'a>(line: &'a str) -> Option<Vec<&'a str>> {
    let (is_padded, line) = (line.starts_with(' ') && line.ends_with(' '), line.trim());
    if let Some(inside) = line.strip_prefix(BARS).and_then(|rest| rest.strip_suffix(BARS)) {
        let all = split(inside, BAR);
        // `|2|8|` and `  | 2 | 8 |  ` are four cells, but `| 2 | 8 |` is two cells in a box.
        let ends_are_cells =
            matches!(all.len() + 2, 4 | 16) && (is_padded || !inside.starts_with(' '));
        return (!ends_are_cells).then_some(all);
    }
    let inside_each = |piece: &'a str| piece.trim_start().strip_prefix('[').map(str::trim);
    let all: Vec<&str> =
        line.strip_suffix(']')?.split(']').map(inside_each).collect::<Option<_>>()?;
    let are_single = !all.iter().any(|field| field.contains([' ', ',', '[']));
    (all.len() >= 4 && are_single).then_some(all)
}

/// A separator inside double quotes is part of its field.
fn split(text: &str, mark: u8) -> Vec<&str> {
    let (mut fields, mut start, mut in_quotes) = (Vec::with_capacity(MOST_USUAL), 0, false);
    for (at, byte) in text.bytes().enumerate() {
        in_quotes ^= byte == b'"';
        if in_quotes || MARKS[usize::from(byte)] & mark == 0 {
            continue;
        }
        // Other characters start with the same byte as the bars of boxes.
        let Some(rest) = text[at..].strip_prefix(|c: char| c.is_ascii() || BARS.contains(&c))
        else {
            continue;
        };
        fields.push(unquoted(&text[start..at]));
        start = text.len() - rest.len();
    }
    fields.push(unquoted(&text[start..]));
    fields
}

/// The fields of `2 0 2 4 / 2 2 2 0 / ...`, if it has two or four groups of four.
pub fn groups(text: &str) -> Option<Vec<&str>> {
    let by = |mark: char| {
        let groups = text.split(mark);
        let mut all = Vec::with_capacity(MOST_USUAL);
        for group in groups.map(|group| Fields::of(group).all).filter(|group| !group.is_empty()) {
            all.extend(<[&str; 4]>::try_from(group).ok()?);
        }
        // Two rows with a bar between them are more likely two boards side by side.
        (all.len() == 16 || all.len() == 8 && mark == '/').then_some(all)
    };
    ['/', ';', '|'].into_iter().filter(|&mark| text.contains(mark)).find_map(by)
}
