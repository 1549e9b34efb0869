//! What is no row: rules, labels, comments and text. Whatever could be a mistyped row is none.

use super::table::{Fields, Shape};
use super::token::{ends_field, is_bar, separator, words};
use crate::stream::read::cell;

/// `+---+---+`, `|:--|:--|`, `=====`, `-  ---  -  --` and their box-drawing kin.
pub fn is_rule(line: &str, table: Option<Shape>) -> bool {
    let is_stroke = |c| "-=_+:~*".contains(c) || ('\u{2500}'..='\u{257F}').contains(&c);
    if !line.chars().all(|c| ends_field(c) || is_stroke(c)) {
        return false;
    }
    let pieces: Vec<&str> = line.split(ends_field).filter(|piece| !piece.is_empty()).collect();
    let (len, lone) = (pieces.len(), pieces.iter().filter(|p| ["-", "_"].contains(p)).count());
    let has_bars = line.contains(is_bar);
    let are_underscores = pieces.iter().all(|piece| piece.trim_matches('_').is_empty());
    if matches!(len, 4 | 16)
        && (lone == len || are_underscores && (!has_bars || line.trim().contains(' ')))
    {
        // These may be empty cells, unless the table has separators and they have none.
        return !line.contains(|c| separator(c).is_some())
            && table.is_some_and(|table| !" [".contains(table.separator));
    }
    // Among longer strokes a lone one may be a typing slip, unless it is spaced as tabulate does.
    len > 0 && (lone == 0 || len >= 4 && (line.contains("-  -") || has_bars && lone < len))
}

/// The start or the end of a block of code in Markdown.
pub fn is_fence(line: &str) -> bool {
    let language = line.trim().trim_start_matches(['`', '~']);
    line.trim().len() - language.len() >= 3
        && !language.contains(['`', '[', '/', ','])
        && !language.trim_start().starts_with(|c: char| c.is_ascii_digit())
}

/// What follows each `:` or `=`, as long as no row stands before it.
pub fn after_labels(line: &str, exponents: bool) -> impl Iterator<Item = &str> {
    let ends = line.match_indices([':', '=']).take(16).map(|(at, _)| line.split_at(at + 1));
    ends.take_while(move |(label, _)| !holds_a_row(label, exponents)).map(|(_, rest)| {
        // The label may have a field of its own.
        rest.strip_prefix(|c| separator(c).is_some()).unwrap_or(rest)
    })
}

/// What stands before each `#` or `//` that may start a comment, and whether that may be a field.
pub fn before_comments(line: &str) -> impl Iterator<Item = (&str, bool)> {
    let places = line.match_indices(['#', '/']).take(32).map(|(at, _)| line.split_at(at));
    let comments = places.filter(|(before, rest)| match rest.as_bytes() {
        // Three of them split a board's rows.
        [b'/', b'/', ..] => line.matches("//").count() < 3,
        _ => rest.starts_with('#') && !before.ends_with('#'),
    });
    comments.take(4).map(|(before, rest)| {
        let is_prose =
            rest.strip_prefix("# ").is_some_and(|rest| !rest.trim_start().starts_with(ends_field));
        let starts_field = before.trim_end_matches(' ').ends_with(ends_field);
        (before, starts_field && rest.starts_with('#') && !is_prose)
    })
}

/// Whether four cells, or 16 numbers, follow each other. Such text is never skipped.
pub fn holds_a_row(text: &str, exponents: bool) -> bool {
    let words = words(text);
    words.split(|word| !cell::is_cell(word, exponents)).any(|run| run.len() >= 4)
        || words.split(|word| cell::whole_number(word).is_none()).any(|run| run.len() >= 16)
}

/// A title, a header or a line of a log.
pub fn is_text(line: &str, exponents: bool) -> bool {
    let differ = |words: &[&str]| {
        let mut others = words.iter().filter(|word| !cell::is_cell(word, exponents));
        others.next().is_some_and(|first| others.any(|other| other != first))
    };
    let is_row =
        |words: &[&str]| matches!(words.len(), 4 | 16) && !words.contains(&"") && !differ(words);
    let (all, rest) = (words(line), after_labels(line, exponents).last().unwrap_or(line));
    let others: Vec<&str> =
        all.iter().copied().filter(|word| !cell::is_cell(word, exponents)).collect();
    if holds_a_row(line, exponents)
        || is_row(&all)
        || is_row(&Fields::of(rest).all)
        || words(rest).len() == 16 && is_row(&words(rest))
        || !others.iter().any(|word| is_name(word))
    {
        return false;
    }
    // One word may have a number or two, as in `Game 2`.
    let may_have = 1 + usize::from(others[0].len() > 1 && Fields::of(line).all.len() < 4);
    differ(&all) || others.len() == all.len() || others.len() == 1 && all.len() <= 1 + may_have
}

/// A word, a time, coordinates such as `1-1`, or a prompt's sign; but no number typed as `2O24`.
fn is_name(word: &str) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    let is_compound =
        word.starts_with(is_digit) && word.ends_with(is_digit) && word.contains(['-', ':', '_']);
    let is_number =
        word.contains(is_digit) && word.chars().all(|c| is_digit(c) || "OolI".contains(c));
    is_compound || !is_number && word.contains(|c: char| c.is_alphabetic() || ">$?".contains(c))
}
