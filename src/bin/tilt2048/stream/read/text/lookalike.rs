//! Tells a board whose cells we cannot read, such as `2k` or `nan`, from text of the same shape.

use super::token::words;
use crate::stream::read::cell;

fn is_digit(c: char) -> bool {
    c.is_ascii_digit()
}

pub fn count_letters(field: &str) -> usize {
    field.matches(char::is_alphabetic).count()
}

/// `Score:`, `score=` or `score=4`.
pub fn is_label(field: &str) -> bool {
    field.ends_with(':') || field.contains('=')
}

/// A time, a date, or coordinates such as `1-1`.
pub fn is_compound(field: &str) -> bool {
    field.starts_with(is_digit) && field.ends_with(is_digit) && field.contains(['-', ':', '_'])
}

/// A number with a letter typed for a digit: `2O24`.
pub fn is_mistyped_number(field: &str) -> bool {
    field.contains(is_digit) && field.chars().all(|c| is_digit(c) || "OolI".contains(c))
}

/// A tile with a unit or a mark: `2k`, `2^11`, `4*`.
pub fn is_marked_tile(field: &str) -> bool {
    field.starts_with(is_digit) && !is_compound(field) && field.parse::<f64>().is_err()
}

/// The `k` of `2k`, if the number before it is a power of two.
pub fn mark_of_tile(field: &str) -> Option<&str> {
    let (number, mark) = field.split_at(field.find(|c| !is_digit(c))?);
    let is_tile = number.parse().is_ok_and(u64::is_power_of_two) && !is_measurement(field);
    (is_tile && is_marked_tile(field)).then_some(mark)
}

/// A word that people and programs put in a cell, although we do not read it.
pub fn is_spelled_cell(field: &str) -> bool {
    const WORDS: [&str; 11] =
        ["zero", "two", "four", "eight", "none", "null", "nan", "inf", "empty", "n/a", "#n/a"];
    WORDS.iter().any(|word| word.eq_ignore_ascii_case(field))
}

/// Two letters or more that are no kind of cell.
pub fn is_word(field: &str) -> bool {
    count_letters(field) > 1
        && !field.starts_with(is_digit)
        && !is_spelled_cell(field)
        && !cell::is_cell(field, false)
}

/// A number that is neither a tile nor an exponent, such as a score, a probability or `0.5s`.
fn is_measurement(field: &str) -> bool {
    let number = field.trim_end_matches(|c: char| c == '%' || c.is_alphabetic());
    let is_cell = cell::is_cell(number, false) || cell::is_cell(number, true);
    number.parse::<f64>().is_ok() && !is_cell && field != MINUS_ONE
}

/// Some programs write this for an empty cell, and others for a tensor's first axis.
const MINUS_ONE: &str = "-1";

fn is_truth_value(field: &str) -> bool {
    ["true", "false", "t", "f", "yes", "no"].iter().any(|word| word.eq_ignore_ascii_case(field))
}

/// Whether the word at `at` keeps its place when the fields are set in rows of four, as a name
/// does in `move 1 move 2`. Otherwise it is some program's way to write a cell: `void void 2 void`.
fn keeps_its_place(fields: &[&str], at: usize) -> bool {
    let is_same = |place: usize| fields[place] == fields[at];
    let stays_in_its_column = (0..fields.len()).all(|place| !is_same(place) || place % 4 == at % 4);
    let alternates = (0..fields.len()).all(|place| is_same(place) == (place % 2 == at % 2));
    stays_in_its_column || alternates
}

/// Whether the field at `at` speaks for text: a label, a time, a measurement, a flag or a name.
fn is_sign_of_text(fields: &[&str], at: usize) -> bool {
    let field = fields[at];
    is_label(field)
        || is_compound(field)
        || is_measurement(field)
        || is_truth_value(field)
        || is_word(field) && keeps_its_place(fields, at)
}

pub fn count_signs_of_text(fields: &[&str]) -> usize {
    (0..fields.len()).filter(|&at| is_sign_of_text(fields, at)).take(SIGNS_OF_TEXT).count()
}

/// This many signs make 16 fields text: one for each row that a board would have.
pub const SIGNS_OF_TEXT: usize = 4;

fn count_tiles(fields: &[&str], exponents: bool) -> usize {
    let is_tile = |field: &&&str| {
        !field.is_empty() && (cell::is_cell_or_number(field, exponents) || is_marked_tile(field))
    };
    fields.iter().filter(is_tile).count()
}

pub fn has_repeats(fields: &[impl PartialEq]) -> bool {
    (1..fields.len()).any(|at| fields[..at].contains(&fields[at]))
}

/// Whether the fields are flags and not cells, as in a mask of legal moves.
fn are_flags(fields: &[&str]) -> bool {
    let is_bit = |field: &str| matches!(cell::whole_number(field), Some(0 | 1));
    fields.iter().all(|field| is_truth_value(field) || is_bit(field))
}

/// The first letter of a direction, or of yes or no.
fn is_initial(field: &str) -> bool {
    field.len() == 1 && "udlryn".contains(&field.to_lowercase())
}

/// A whole number that is no cell, such as `17` or `12ms`. But `1k` may be a tile.
fn is_count(field: &str, exponents: bool) -> bool {
    let number = field.trim_end_matches(char::is_alphabetic);
    cell::whole_number(number).is_some()
        && !cell::is_cell(number, exponents)
        && mark_of_tile(field).is_none()
}

/// Whether 16 fields that came in four groups of four are a board. If they have a name, such as
/// `shape` or `actions`, counts and initials speak for text. Otherwise they may be exponents.
pub fn is_board_in_rows(fields: &[&str], have_a_name: bool, exponents: bool) -> bool {
    let has_words = fields.iter().any(|field| is_word(field));
    let has_tiles = count_tiles(fields, exponents) > 0;
    let is_data = |at: usize| {
        let is_first_axis = fields[at] == MINUS_ONE && keeps_its_place(fields, at);
        is_first_axis || is_count(fields[at], exponents) || is_initial(fields[at])
    };
    let is_sign = |&at: &usize| is_sign_of_text(fields, at) || have_a_name && is_data(at);
    let signs = (0..fields.len()).filter(is_sign).take(SIGNS_OF_TEXT).count();
    (has_tiles || !has_words) && !are_flags(fields) && signs < SIGNS_OF_TEXT
}

/// Whether 16 fields in a row on one line are a board. A header's names all differ.
fn is_board_in_line(fields: &[&str], exponents: bool) -> bool {
    has_repeats(fields)
        && count_tiles(fields, exponents) >= 2
        && is_board_in_rows(fields, false, exponents)
}

/// Whether dropping this text would lose a row or a board.
pub fn hides_cells(text: &str, exponents: bool) -> bool {
    let words = words(text);
    holds_a_row(&words, exponents) || board_among(&words, exponents).is_some()
}

/// Whether four cells, or 16 numbers, follow each other.
pub fn holds_a_row(words: &[&str], exponents: bool) -> bool {
    let mut runs_of_cells = words.split(|word| !cell::is_cell(word, exponents));
    let mut runs_of_numbers = words.split(|word| cell::whole_number(word).is_none());
    runs_of_cells.any(|run| run.len() >= 4) || runs_of_numbers.any(|run| run.len() >= 16)
}

/// The first 16 words in a row that look like a board.
pub fn board_among<'a, 'b>(words: &'b [&'a str], exponents: bool) -> Option<&'b [&'a str]> {
    words.windows(16).find(|window| is_board_in_line(window, exponents))
}
