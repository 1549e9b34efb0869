//! Whether one line that does not read as cells is text, or a row that was mistyped.

use super::fields::Fields;
use super::lookalike::{self, board_among, count_letters, holds_a_row, is_label, is_word};
use super::marks::after_labels;
use super::reason::Reason;
use super::token::words;
use crate::stream::read::cell;

#[derive(Clone, Copy, PartialEq)]
pub enum Likeness {
    /// `2 O 2 4`, `2 0 2`, `board 2 0 2 4`
    Row(Reason),
    /// `w x y z`, `4 moves to go`: text, unless the table around it has rows of that shape.
    Unclear,
    /// `Score: 2048`, `Move 12, score 2048`
    Prose,
}

pub fn likeness(line: &str, exponents: bool) -> Likeness {
    // Alone on a line, these say that there is no result.
    if matches!(line.trim(), "NA" | "<NA>" | "nil") {
        return Likeness::Unclear;
    }
    let line = Wording::new(line, exponents);
    if let Some(reason) = line.sure_sign_of_a_row() {
        Likeness::Row(reason)
    } else if line.is_mostly_words() {
        Likeness::Prose
    } else {
        line.sign_of_a_mistyped_row().map_or(Likeness::Unclear, Likeness::Row)
    }
}

struct Wording<'a> {
    words: Vec<&'a str>,
    /// The words that are no cells.
    others: Vec<&'a str>,
    /// The number of fields, including blank ones.
    field_count: usize,

    /// The words and the fields that follow its label, or all of them.
    words_after_label: Vec<&'a str>,
    fields_after_label: Vec<&'a str>,
    exponents: bool,
}

fn fills_a_row(fields: &[&str]) -> bool {
    matches!(fields.len(), 4 | 16)
}

fn are_all_equal(words: &[&str]) -> bool {
    words.iter().all(|word| *word == words[0])
}

impl<'a> Wording<'a> {
    fn new(text: &'a str, exponents: bool) -> Wording<'a> {
        let (all, rest) = (words(text), after_labels(text, exponents));

        Wording {
            others: all.iter().copied().filter(|word| !cell::is_cell(word, exponents)).collect(),
            words: all,
            field_count: Fields::of(text).all.len(),
            words_after_label: words(rest),
            fields_after_label: Fields::of(rest).all,
            exponents,
        }
    }

    fn is_cell(&self, word: &str) -> bool {
        cell::is_cell(word, self.exponents)
    }

    /// A cell, or a plain attempt at one.
    fn resembles_a_cell(&self, word: &str) -> bool {
        let is_misspelt = word == "O" || word == "o" || lookalike::is_spelled_cell(word);
        let is_mistyped = lookalike::is_mistyped_number(word) && count_letters(word) > 0;
        let is_spreadsheet_error = word.starts_with('#') && word.ends_with(['!', '?']);
        self.is_cell(word) || is_misspelt || is_mistyped || is_spreadsheet_error
    }

    /// What makes it a row however many words it has.
    fn sure_sign_of_a_row(&self) -> Option<Reason> {
        if self.holds_cells() {
            Some(Reason::HoldsCells)
        } else if self.is_row_with_a_stray_letter() {
            Some(Reason::StrayLetter)
        } else if self.is_row_of_marked_tiles() {
            Some(Reason::MarkedTiles)
        } else {
            (!self.has_a_name()).then_some(Reason::NoName)
        }
    }

    fn holds_cells(&self) -> bool {
        // The header `C 1,C 2,...` repeats a word, as a board would, but it repeats no field.
        let fields = &self.fields_after_label;
        let is_header = fields.len() >= 16
            && fields.len() < self.words_after_label.len()
            && !lookalike::has_repeats(fields);
        holds_a_row(&self.words, self.exponents)
            || !is_header && board_among(&self.words, self.exponents).is_some()
    }

    /// A word, a time or a prompt's sign, without which a line is no text.
    fn has_a_name(&self) -> bool {
        let is_name = |word: &&str| {
            let has_letter_or_prompt =
                word.contains(|c: char| c.is_alphabetic() || ">$?".contains(c));
            lookalike::is_compound(word)
                || has_letter_or_prompt && !lookalike::is_mistyped_number(word)
        };
        self.others.iter().any(is_name)
    }

    /// `Row 1: x x 2 x`, but not `Legal: yes no yes no`, nor `Visits: 0 0 12 0`.
    fn is_row_with_a_stray_letter(&self) -> bool {
        let fields = &self.fields_after_label;
        let is_stray_letter = |field: &&str| count_letters(field) > 0 && !self.is_cell(field);
        self.is_row_with_one_bad_word(fields)
            && fields.iter().any(|field| self.is_cell(field))
            && fields.iter().any(is_stray_letter)
            && !fields.iter().any(|field| is_word(field))
    }

    /// Whether it has no more cells than words, and does not start as a row does.
    fn is_mostly_words(&self) -> bool {
        let words = &self.words;
        let is_prose = |word: &&&str| {
            let is_named = is_word(word) || is_label(word) && count_letters(word) > 0;
            is_named && !self.resembles_a_cell(word)
        };
        // In `Score: 2048` the number belongs to its label.
        let follows_label = |at: usize| at > 0 && words[at - 1].ends_with([':', '=']);
        let is_free_cell = |&at: &usize| self.resembles_a_cell(words[at]) && !follows_label(at);
        let prose = words.iter().filter(is_prose).count();
        let cells = (0..words.len()).filter(is_free_cell).count();

        let is_as_long_as_a_row = fills_a_row(words);
        let has_blank_cells = matches!(self.field_count, 4 | 16) && self.field_count > words.len();
        let spare_cells = usize::from(!is_as_long_as_a_row && !has_blank_cells);
        // The game's own name starts many a title.
        let starts_as_a_row = self.resembles_a_cell(words[0]) && words[0] != "2048";
        let is_row = is_as_long_as_a_row && (starts_as_a_row || are_all_equal(words));
        prose > 0 && cells <= prose + spare_cells && !is_row
    }

    fn sign_of_a_mistyped_row(&self) -> Option<Reason> {
        let rest = &self.words_after_label;
        let has_one_bad_word = self.is_row_with_one_bad_word(&self.words)
            || self.is_row_with_one_bad_word(&self.fields_after_label)
            || rest.len() == 16 && self.is_row_with_one_bad_word(rest);
        if has_one_bad_word {
            Some(Reason::OneBadWord)
        } else if self.is_row_of_short_words() {
            Some(Reason::ShortWords)
        } else {
            self.is_cells_around_one_word().then_some(Reason::CellsAroundOneWord)
        }
    }

    /// `2 O 2 O` or `x x x x`: as long as a row, and all that is no cell is the same word.
    fn is_row_with_one_bad_word(&self, fields: &[&str]) -> bool {
        let bad: Vec<&str> = fields.iter().copied().filter(|field| !self.is_cell(field)).collect();
        fills_a_row(fields) && !fields.contains(&"") && are_all_equal(&bad)
    }

    /// `2 x y z` or `2k 1k 4 2`: it starts with a tile, and nothing is long enough for a sentence.
    fn is_row_of_short_words(&self) -> bool {
        const LONGEST: usize = 3;
        let words = &self.words;
        let is_short = |word: &&str| count_letters(word) <= LONGEST && !is_label(word);
        let has_a_cell = self.others.len() < words.len() || self.field_count > words.len();
        let starts_with_tile = self.is_cell(words[0]) || lookalike::is_marked_tile(words[0]);
        let has_four_places = words.len() == 4 || self.field_count == 4;
        has_four_places && has_a_cell && starts_with_tile && self.others.iter().all(is_short)
    }

    /// `8k 4k 2k 1k` or `Row 1: - 2k - 4`, but not the header `1st 2nd 3rd 4th`.
    fn is_row_of_marked_tiles(&self) -> bool {
        let fields = &self.fields_after_label;
        let bad = fields.iter().filter(|field| !self.is_cell(field));
        let marks: Option<Vec<&str>> = bad.map(|field| lookalike::mark_of_tile(field)).collect();
        fields.len() == 4 && marks.is_some_and(|marks| !marks.is_empty() && are_all_equal(&marks))
    }

    /// `2 x 4` or `x 2 x`, but not `Game 2` nor `Game 2 4`.
    fn is_cells_around_one_word(&self) -> bool {
        let cells = self.words.len() - self.others.len();
        let may_have_two_numbers = self.others[0].len() > 1 && self.field_count < 4;
        let is_title = self.others.len() == 1 && cells <= 1 + usize::from(may_have_two_numbers);
        cells > 0 && are_all_equal(&self.others) && !is_title
    }
}
