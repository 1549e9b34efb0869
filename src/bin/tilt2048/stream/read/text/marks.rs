//! What people write around rows: rules, fences, labels and comments.

use super::fields::{BRACKETS, SPACES, Shape};
use super::lookalike::hides_cells;
use super::token::{ends_field, is_bar, is_separator, words};

/// `+---+---+`, `|:--|:--|`, `=====`, `-  ---  -  --` and the same in box-drawing characters.
/// `table` is the shape of the rows above the line, if it may belong to them.
pub fn is_rule(line: &str, table: Option<Shape>) -> bool {
    let is_stroke = |c| "-=_+:~*".contains(c) || ('\u{2500}'..='\u{257F}').contains(&c);
    if !line.chars().all(|c| ends_field(c) || is_stroke(c)) {
        return false;
    }
    let pieces: Vec<&str> = line.split(ends_field).filter(|piece| !piece.is_empty()).collect();
    if may_be_empty_cells(line, &pieces) {
        // The table's own rows would have its separators.
        let has_separators = |table: Shape| ![SPACES, BRACKETS].contains(&table.separator);
        return table.is_some_and(has_separators) && !line.contains(is_separator);
    }
    let lone = pieces.iter().filter(|piece| is_lone_stroke(piece)).count();
    if lone == 0 {
        return !pieces.is_empty();
    }
    // A lone stroke among longer ones may be a cell in a mistyped row, such as `-- - - -`.
    let is_spaced_as_by_tabulate = line.contains("-  -");
    let is_markdown = line.contains(is_bar) && lone < pieces.len();
    pieces.len() >= 4 && (is_spaced_as_by_tabulate || is_markdown)
}

fn is_lone_stroke(piece: &str) -> bool {
    matches!(piece, "-" | "_")
}

/// `- - - -` and `__ __ __ __`, but not the solid `|__|__|__|__|`.
fn may_be_empty_cells(line: &str, pieces: &[&str]) -> bool {
    let are_lone = pieces.iter().all(|piece| is_lone_stroke(piece));
    let are_underscores = pieces.iter().all(|piece| piece.trim_matches('_').is_empty());
    let is_solid = line.contains(is_bar) && !line.trim().contains(' ');
    matches!(pieces.len(), 4 | 16) && (are_lone || are_underscores && !is_solid)
}

/// The start or the end of a block of code in Markdown.
pub fn is_fence(line: &str) -> bool {
    let line = line.trim();
    let language = line.trim_start_matches(['`', '~']);
    let may_hold_cells = language.contains(['`', '[', '/', ','])
        || language.trim_start().starts_with(|c: char| c.is_ascii_digit());
    line.len() - language.len() >= 3 && !may_hold_cells
}

/// A line cut after a `:` or `=`.
#[derive(Clone, Copy)]
pub struct Labelled<'a> {
    pub label: &'a str,
    pub rest: &'a str,
}

impl Labelled<'_> {
    /// Whether the cut is inside a time, such as `12:00`.
    pub fn cuts_a_time(self) -> bool {
        let is_digit = |c: char| c.is_ascii_digit();
        self.label.strip_suffix(':').is_some_and(|before| before.ends_with(is_digit))
            && self.rest.starts_with(is_digit)
    }
}

/// Each way to cut a label off the line, the shortest first. A label hides no cells.
pub fn labels(line: &str, exponents: bool) -> impl Iterator<Item = Labelled<'_>> {
    const MOST: usize = 16;
    line.match_indices([':', '='])
        .take(MOST)
        .map(|(at, _)| line.split_at(at + 1))
        .take_while(move |(label, _)| !hides_cells(label, exponents))
        .map(|(label, rest)| {
            // The label may have a field of its own.
            Labelled { label, rest: rest.strip_prefix(is_separator).unwrap_or(rest) }
        })
}

pub fn names_a_row(label: &str) -> bool {
    label.split(|c: char| !c.is_alphabetic()).any(|word| word.eq_ignore_ascii_case("row"))
}

/// The line without its longest label.
pub fn after_labels(line: &str, exponents: bool) -> &str {
    labels(line, exponents).last().map_or(line, |labelled| labelled.rest)
}

/// The line without a comment that is plainly one, if it has several fields before that.
pub fn before_comment(line: &str) -> &str {
    let Some((before, _)) = line.split_once(" # ") else { return line };
    match words(before).len() {
        0 => line,
        1 if !before.contains(is_separator) => line,
        _ => before,
    }
}

/// A line cut before a `#` or `//`.
pub struct Commented<'a> {
    pub before: &'a str,
    /// Whether the `#` may start a field instead, as in `2,0,2,#N/A`.
    pub may_be_a_field: bool,
}

/// Each way to cut a comment off the line, the longest comment first.
pub fn comments(line: &str) -> impl Iterator<Item = Commented<'_>> {
    const MOST_SIGNS: usize = 32;
    const MOST_CUTS: usize = 4;
    let starts_comment = |(before, rest): &(&str, &str)| match rest.starts_with("//") {
        // Three `//` are no comment: they separate a board's four rows.
        true => line.matches("//").count() < 3,
        false => rest.starts_with('#') && !before.ends_with('#'),
    };
    let cuts = line.match_indices(['#', '/']).take(MOST_SIGNS).map(|(at, _)| line.split_at(at));
    cuts.filter(starts_comment).take(MOST_CUTS).map(|(before, comment)| {
        let starts_field = before.trim_end_matches(' ').ends_with(ends_field);
        let words_follow = |rest: &str| !rest.trim_start().starts_with(ends_field);
        let is_prose = comment.strip_prefix("# ").is_some_and(words_follow);
        Commented { before, may_be_a_field: starts_field && comment.starts_with('#') && !is_prose }
    })
}
