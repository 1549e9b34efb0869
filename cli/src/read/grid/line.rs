//! Reads a line that has no brackets around its rows, by its table's header or by `--columns`.

use super::fields::{self, Fields, Separator, Shape, width_for};
use super::header::Header;
use super::marks::{self, stem};
use super::row::{Doubt, Row, Spellings};
use super::slip::{Kind, Slip};
use crate::fault::{Cure, Fault, counted};
use crate::read::cell::{is_cell, is_cell_or_number, whole_number};
use crate::read::text::{self, BARS, BRACKETS, is_word};
use crate::read::{Columns, Options};

/// What a line is, if not a gap.
pub enum Content {
    Rows(Vec<Row>),
    /// Blank fields where a move should be.
    Spacing,
    /// No row. It has a slip if it fails in the columns that should hold its cells.
    Other(Option<Slip>),
}

/// Where a line stands.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub line: u64,
    /// The rows of its board above it.
    pub rows: usize,
    pub header: Option<&'a Header>,
    /// Whether the header is just above it.
    pub starts_a_table: bool,
    /// That of the last sure row.
    pub shape: Option<Shape>,
    pub options: &'a Options,
}

/// The text's label, its fields, and a comment that must pass the rule for text. With `--columns`,
/// a label or a comment is only a column like any other.
pub fn parts<'a>(text: &'a str, place: Place) -> (&'a str, Fields<'a>, &'a str) {
    if let Some(columns) = place.options.columns {
        let mut fields = in_columns(text, columns, place);
        let lacks_only_its_move = fields.all.len() >= columns.range().end
            && place.options.dir_column.map(usize::from) == Some(fields.all.len() + 1);
        if lacks_only_its_move && place.options.takes_any_move && place.shape.is_some() {
            fields.all.push("");
        }
        return ("", fields, "");
    }
    let (text, comment) = marks::split_comment(text);
    let (label, rest) = marks::split_label(text);
    (label, Fields::of(rest), comment)
}

/// Other columns may hold any separator, so this takes the one that fits the table best.
fn in_columns<'a>(text: &'a str, columns: Columns, place: Place) -> Fields<'a> {
    let list = text.trim().trim_end_matches(',').strip_prefix(['[', '(']);
    let inside = list.and_then(|list| list.strip_suffix([']', ')']));
    let text = inside.filter(|inside| !inside.contains(BRACKETS)).unwrap_or(text);
    let has_the_shape = |fields: &Fields| Some(fields.shape()) == place.shape;
    let fit = |fields: &Fields| {
        let is_cell = |field: &&str| is_cell(field, place.options.exponents);
        let cells = fields.all.get(columns.range());
        let may_be_a_header = place.shape.is_none() && cells.is_some();
        (
            has_the_shape(fields),
            cells.is_some_and(|cells| cells.iter().all(is_cell)),
            may_be_a_header,
        )
    };
    let usual = Fields::of(text);
    if has_the_shape(&usual) {
        return usual;
    }
    Fields::each_way(text)
        .fold(usual, |best, other| if fit(&other) > fit(&best) { other } else { best })
}

pub fn read(label: &str, fields: &Fields, place: Place) -> Result<Content, Fault> {
    let mut content = by_table(label, fields, place)?;
    // Strokes are surely cells, unless they stand as they would in a rule.
    let may_be_a_rule = match fields.separator {
        _ if place.starts_a_table || fields.all.len() >= 16 => true,
        Separator::Spaces => true,
        Separator::Bars | Separator::Boxes => !fields.line.trim().contains(' '),
        _ => false,
    };
    if let (Content::Rows(rows), false) = (&mut content, may_be_a_rule) {
        rows.iter_mut().filter(|row| !row.has_blank_cells()).for_each(|row| row.doubt = None);
    }
    Ok(content)
}

fn by_table(label: &str, fields: &Fields, place: Place) -> Result<Content, Fault> {
    if let Some(columns) = place.options.columns {
        return by_columns(fields, columns, place);
    }
    let is_below = |header: &&Header| header.shape.separator == fields.separator;
    match place.header.filter(is_below) {
        Some(header) if header.shape == fields.shape() && !header.changes_nothing() => {
            by_header(fields, header, place)
        }
        Some(header) if !header.changes_nothing() || header.shape.len >= 16 => {
            check_length(fields, header, place)?;
            Ok(by_itself(label, fields, place))
        }
        _ => Ok(by_itself(label, fields, place)),
    }
}

fn by_itself(label: &str, fields: &Fields, place: Place) -> Content {
    let row = |cells: &[&str], shape| {
        let row = Row::new(place.line, shape, cells, place.options.exponents)?;
        Some(Row { label: stem(label), ..row })
    };
    if let Some(mut row) = row(&fields.all, fields.shape()) {
        // `Score: 2048,,,` may be a title that a spreadsheet has padded.
        match (label, row.filled) {
            ("", _) => {}
            (_, 0 | 1) if row.width == 16 => return Content::Other(None),
            (_, 1) => (row.doubt, row.spellings) = (Some(Doubt::Spacing), Spellings::BLANK),
            _ => row.doubt = None,
        }
        return Content::Rows(vec![row]);
    }
    let in_groups = || -> Option<Vec<Row>> {
        let cells = fields::groups(fields.line)?;
        let shape = Shape { separator: Separator::Groups, len: 4 };
        let rows = cells.chunks(width_for(cells.len())).map(|cells| row(cells, shape));
        rows.map(|row| Some(Row { doubt: None, ..row? })).collect()
    };
    in_groups().map_or(Content::Other(None), Content::Rows)
}

/// The slip of a line that no header and no option places, if it has the look of a row.
pub fn slip_in(text: &str, place: Place) -> Option<Slip> {
    if place.options.columns.is_some() || text.contains('\n') {
        return None;
    }
    let (label, fields, _) = parts(text, place);
    let slip =
        |cells: &[&str]| Slip::of(place.line, label, cells, place.rows, place.options.exponents);
    let groups = fields::groups(fields.line);
    let cells = groups.as_ref().unwrap_or(&fields.all);
    // Separators may stand around the cells as margins, or be too few to split the line.
    slip(cells).or_else(|| slip(trimmed(cells))).or_else(|| slip(&text::fields(fields.line)))
}

fn trimmed<'a, 'b>(mut fields: &'b [&'a str]) -> &'b [&'a str] {
    while let ["", rest @ ..] | [rest @ .., ""] = fields {
        fields = rest;
    }
    fields
}

/// A row that has lost or gained a field has no other rows to expose it, if it is a whole board or
/// its header gives the cells their places.
fn check_length(fields: &Fields, header: &Header, place: Place) -> Result<(), Fault> {
    let (found, expected) = (fields.all.len(), header.shape.len);
    let are_cells = fields.all.iter().all(|field| is_cell(field, place.options.exponents));
    let is_near = found != expected && found.abs_diff(expected) <= 2;
    let needs_its_shape = expected >= 16 || !header.cells.is_sorted();
    if are_cells && is_near && needs_its_shape {
        let message = format!("found {found} fields, unlike the header on line {}", header.line);
        return Err(Fault::new(place.line, message));
    }
    Ok(())
}

fn by_header(fields: &Fields, header: &Header, place: Place) -> Result<Content, Fault> {
    let all = &fields.all;
    let is_extra = |at: &usize| !all[*at].is_empty() && !header.cells.contains(at);
    if !(header.index..all.len()).any(|at| is_extra(&at)) && !header.cells.is_empty() {
        let label = header.index.checked_sub(1).map_or("", |at| all[at]);
        return Ok(picked(fields, header.cells.iter().copied(), label, place));
    }
    let is_cell = |field: &&str| is_cell_or_number(field, place.options.exponents);
    let has_numbers = all.iter().any(|field| whole_number(field).is_some());
    if !has_numbers || !all.windows(width_for(all.len())).any(|run| run.iter().all(is_cell)) {
        return Ok(Content::Other(None));
    }
    let (found, line) = (all.len() - header.index, header.line);
    let message =
        format!("found {found} columns below the header on line {line}, expected 4 or 16");
    let first = header.cells.iter().min().copied().unwrap_or_default();
    // A board that lacks a few cells is not four columns among others.
    let named = first..first + if matches!(found, 12..16) { 0 } else { header.cells.len() };
    Err(Fault::new(place.line, message).with_cure(Cure::Columns(named)))
}

fn by_columns(fields: &Fields, columns: Columns, place: Place) -> Result<Content, Fault> {
    let (all, range, options) = (&fields.all, columns.range(), place.options);
    let needed = range.end.max(options.dir_column.map_or(0, usize::from));
    if all.len() < needed {
        let all = text::fields(fields.line);
        let cells = all.get(range.start..).unwrap_or_default();
        let cells = &cells[..cells.len().min(range.len())];
        let are_cells = cells.iter().all(|cell| is_cell(cell, options.exponents));
        let message =
            format!("found {}, but the options need {needed}", counted(all.len(), "column"));
        let kind = if cells.len() > 1 { Kind::Cut } else { Kind::Short };
        let slip = Slip { fault: Fault::new(place.line, message), label: String::new(), kind };
        return Ok(Content::Other((are_cells && !cells.is_empty()).then_some(slip)));
    }

    let header = place.header.filter(|header| header.shape == fields.shape());
    let mut content = match header {
        Some(header) => picked(fields, header.cells.iter().copied(), "", place),
        None => picked(fields, range, "", place),
    };
    let Content::Rows(rows) = &mut content else { return Ok(content) };
    let above = place.header.map(|header| header.shape).or(place.shape);
    let differs = |above: &Shape| above.separator == fields.separator && above.len != all.len();
    if let Some(above) = above.filter(differs) {
        let message =
            format!("found {} columns, but the lines above have {}", all.len(), above.len);
        return Err(Fault::new(place.line, message));
    }
    if let Some(column) = options.dir_column {
        let field = all[column.get() - 1];
        if rows[0].doubt.is_some() && !field.contains(char::is_alphanumeric) {
            return Ok(Content::Spacing);
        }
        rows[0].dir = options.recorded_move(field, place.line, format_args!("column {column}"))?;
        rows[0].doubt = None;
    }
    Ok(content)
}

/// The row whose cells stand in these fields.
fn picked(fields: &Fields, at: impl Iterator<Item = usize>, index: &str, place: Place) -> Content {
    let (all, exponents) = (&fields.all, place.options.exponents);
    let cells: Vec<&str> = at.map(|at| all[at]).collect();
    let Some(row) = Row::new(place.line, fields.shape(), &cells, exponents) else {
        return Content::Other(Slip::of(place.line, "", &cells, place.rows, exponents));
    };
    // Spacing has no number in any column, and a spreadsheet pads its titles with blanks.
    let is_move = |field: &&str| place.options.dir_names.find(field).is_some();
    let doubt = row
        .doubt
        .filter(|_| !all.iter().any(|field| whole_number(field).is_some() || is_move(field)));
    if doubt.is_some()
        && row.width == 16
        && row.filled == 0
        && all.iter().any(|field| is_word(field))
    {
        return Content::Other(None);
    }
    Content::Rows(vec![Row { doubt, label: stem(index), ..row }])
}

/// Refuses a last row with no line break, if its shape shows that it was cut short. `known` is how
/// the rows above write an empty cell.
pub fn check_end(fields: &Fields, row: &Row, place: Place, known: Spellings) -> Result<(), Fault> {
    let text = fields.line.trim();
    let is_boxed =
        place.shape.map_or(row.len > row.width, |above| above.separator == Separator::Boxes);
    let never_has_blanks = known.has_visible_one() && !known.has(Spellings::BLANK);
    let ends_in_a_blank =
        row.doubt.is_none() && row.has_blank_cells() && fields.all.last() == Some(&"");
    let missing = if is_boxed && text.starts_with(BARS) && !text.ends_with(BARS) {
        "a closing bar"
    } else if never_has_blanks && ends_in_a_blank {
        "its last cell"
    } else {
        return Ok(());
    };
    Err(Fault::new(place.line, format!("the input ends inside this row: expected {missing}")))
}
