//! What people write around rows: rules, labels, comments and a record's `dir`.

use super::fields::Fields;
use crate::fault::{Fault, quoted};
use crate::read::Options;
use crate::read::comment::{self, Comment};
use crate::read::text::{BARS, has_at_most_one_word};
use regex::Regex;
use std::sync::LazyLock;
use tilt2048::Direction;

/// `+---+---+`, `|:--|:--|`, `=====`, `-  ---  -  --` and the same in box-drawing characters.
pub fn is_rule(line: &str) -> bool {
    let is_gap = |c: char| c.is_whitespace() || ",;".contains(c) || BARS.contains(&c);
    let is_stroke = |c: char| "-=_+:~*".contains(c) || ('\u{2500}'..='\u{257F}').contains(&c);
    if !line.chars().all(|c| is_gap(c) || is_stroke(c)) {
        return false;
    }
    let strokes: Vec<&str> = line.split(is_gap).filter(|stroke| !stroke.is_empty()).collect();
    // A lone stroke may be a cell of a mistyped row, such as `-- - - -`.
    let has_lone_ones = strokes.iter().any(|&stroke| stroke == "-" || stroke == "_");
    let is_in_columns = strokes.len() >= 4 && (line.contains("-  -") || line.contains(BARS));
    !strokes.is_empty() && (!has_lone_ones || is_in_columns)
}

/// The line's label, up to its last `:` or `=`, and the rest.
pub fn split_label(line: &str) -> (&str, &str) {
    let Some(at) = line.bytes().rposition(|byte| matches!(byte, b':' | b'=')) else {
        return ("", line);
    };
    let (label, rest) = line.split_at(at + 1);
    let is_a_time = label.ends_with(':')
        && line[..at].ends_with(|c: char| c.is_ascii_digit())
        && matches!(rest.as_bytes(), [b'0'..=b'5', b'0'..=b'9', ..]);
    // The label may have a field of its own.
    if is_a_time {
        ("", line)
    } else {
        (label, rest.strip_prefix([',', ';', '\t']).unwrap_or(rest))
    }
}

/// The line without a comment after its row, and that comment if it must pass the rule for text.
pub fn split_comment(line: &str) -> (&str, &str) {
    let follows_a_row = |&(before, rest, comment): &(&str, &str, Comment)| {
        let row = Fields::of(split_label(before).1).all;
        let before = before.trim_matches(' ');
        let is_after_a_box = before.starts_with(BARS) && !rest.contains(BARS);
        let starts_field =
            before.ends_with([',', ';', '\t']) || before.ends_with(BARS) && !is_after_a_box;
        let has_words = comment == Comment::Spaced && rest.trim().contains(' ');
        // The `#` of `2,0,2,#N/A` starts a cell, and three `//` separate a board's four rows.
        let is_cells = match rest.starts_with('#') {
            true => starts_field && !has_words,
            false => line.matches("//").count() >= 3,
        };
        row.len() >= 4 && has_at_most_one_word(&row) && !is_cells
    };
    match comment::cuts(line).find(follows_a_row) {
        Some((before, rest, Comment::Tight)) => (before, rest),
        Some((before, _, Comment::Spaced)) => (before, ""),
        None => (line, ""),
    }
}

/// A label's words, which stay the same from `Move 1:` to `Move 2:`.
pub fn stem(label: &str) -> String {
    if label.is_empty() {
        return String::new();
    }
    let words = label.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(" ").to_lowercase()
}

/// Whether two stems are the same, or are single letters as in `a`, `b`, `c`, `d`.
pub fn are_alike(first: &str, second: &str) -> bool {
    first.len() == second.len() && (first.len() <= 1 || first == second)
}

/// Refuses four rows whose labels all name columns, or name different directions.
pub fn check_row_labels(line: u64, stems: [&str; 4]) -> Result<(), Fault> {
    let names_a_column = |stem: &&str| {
        let is_column = |word| matches!(word, "c" | "col" | "cols" | "column" | "columns");
        stem.split(' ').any(is_column) && !stem.split(' ').any(|word| word == "row")
    };
    let dirs = stems.map(|stem| stem.rsplit(' ').find_map(direction_named));
    let named = if stems.iter().all(names_a_column) {
        "columns"
    } else if !dirs.contains(&None) && dirs != [dirs[0]; 4] {
        "directions"
    } else {
        return Ok(());
    };
    let fault = Fault::new(line, format!("the labels of these four rows name {named}"));
    Err(fault.with_help("give the rows of each board, from top to bottom"))
}

fn direction_named(word: &str) -> Option<Direction> {
    match word {
        "u" | "up" | "north" => Some(Direction::Up),
        "d" | "down" | "south" => Some(Direction::Down),
        "l" | "left" | "west" => Some(Direction::Left),
        "r" | "right" | "east" => Some(Direction::Right),
        _ => None,
    }
}

/// The key `dir` and its value: the `UP` of `Dir.UP`, or the `2` of `np.int64(2)`.
static DIR: LazyLock<Regex> = LazyLock::new(|| {
    let key = r#"(?-u:\b)dir(?<quote>['"])?\s*(?::|=>?)"#;
    let wrapping = r#"[\s'"<]*(?:[[:alpha:]][[:word:]]*(?:\.|::|\(['"]?))*"#;
    Regex::new(&format!(r#"{key}{wrapping}(?<value>[^\s,;:'")\]}}>]*)"#)).expect("it is valid")
});

/// A grid has no direction of its own, so a `dir` that is not DIRECTION would be ignored. On a line
/// with no cells it may be a folder, and counts only as a record's key that holds a move.
pub fn check_dir(line: u64, text: &str, has_cells: bool, options: &Options) -> Result<(), Fault> {
    if !text.contains("dir") {
        return Ok(());
    }
    for found in DIR.captures_iter(text) {
        let value = &found["value"];
        let dir = options.dir_names.find(value);
        let is_key = found.name("quote").is_some()
            || text.trim_start_matches([' ', '\t', '-', '{']).starts_with("dir");
        let is_move = dir.or_else(|| direction_named(&value.to_lowercase())).is_some()
            || value.parse().is_ok_and(f64::is_finite);
        let agrees = dir.is_some() && dir == options.direction;
        if !agrees && (has_cells || is_key && is_move) {
            let message =
                format!("found dir {}, which is not DIRECTION, outside JSON", quoted(value));
            let help = match text.find("{\"") {
                Some(1..) => "cut off what stands before each record, as with sed 's/^[^{]*//'",
                _ => "give only JSON records, or remove the dir",
            };
            return Err(Fault::new(line, message).with_help(help));
        }
    }
    Ok(())
}
