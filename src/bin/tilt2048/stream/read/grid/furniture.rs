//! Lines that are not rows: borders and titles. Whatever could be a mistyped row is neither.

use super::token::{self, Token, Tokens};
use crate::stream::read::cell;

/// `+---+---+`, `|:--|:--|`, `=====` and their box-drawing kin.
pub fn is_border(line: &str) -> bool {
    let is_rule = |c| "-=_+:~*".contains(c) || ('\u{2500}'..='\u{257F}').contains(&c);
    // A lone `-` or `_` is an empty cell.
    let is_piece = |piece: &str| piece.chars().all(is_rule) && !matches!(piece, "-" | "_");
    let mut pieces =
        line.split(|c| token::is_space(c) || token::is_bar(c)).filter(|p| !p.is_empty());
    pieces.clone().next().is_some() && pieces.all(is_piece)
}

/// A title is mostly words. A header names each column differently, and has no cell in it.
pub fn is_title(line: &str, exponents: bool) -> bool {
    let tokens = Tokens::new(line, false).take(256);
    let words: Vec<&str> = tokens
        .filter_map(|token| if let Token::Word(word) = token { Some(word) } else { None })
        .filter(|word| !word.is_empty())
        .collect();
    let count = |test: &dyn Fn(&str) -> bool| words.iter().filter(|word| test(word)).count();
    // In `Score: 2048` the number belongs to its label.
    let is_labelled = |at: usize| at > 0 && words[at - 1].ends_with([':', '=']);
    let is_cell = |&at: &usize| resembles_a_cell(words[at], exponents) && !is_labelled(at);
    let cells = (0..words.len()).filter(is_cell).count();
    let names =
        count(&|word| !resembles_a_cell(word, exponents) && word.contains(char::is_alphabetic));
    let prose = count(&|word| {
        !resembles_a_cell(word, exponents) && word.chars().filter(|c| c.is_alphabetic()).count() > 1
    });

    if cells == 0 && names == words.len() && names > 1 {
        let all_differ = (1..words.len()).all(|i| !words[..i].contains(&words[i]));
        return all_differ || prose > 0 && !matches!(names, 4 | 16);
    }
    match words.len() {
        4 | 16 => prose > cells && (words[0] == "2048" || !is_cell(&0)),
        _ => prose >= cells.max(1) && cells < 3,
    }
}

fn resembles_a_cell(word: &str, exponents: bool) -> bool {
    const SPELLED: [&str; 8] = ["zero", "two", "four", "eight", "none", "null", "nan", "empty"];
    let is_mistyped_number = word.chars().all(|c| c.is_ascii_digit() || "OolI".contains(c))
        && cell::whole_number(word).is_none()
        // Alone, these would stand for 1, which is no tile; and `i,j,k,l` is a header.
        && (exponents || !matches!(word, "l" | "I"));
    is_mistyped_number
        || cell::parse(word, exponents).is_ok()
        || SPELLED.iter().any(|spelled| spelled.eq_ignore_ascii_case(word))
}

/// Why a line that reads as these four cells may not have been meant as a row.
pub fn doubt(fields: &[&str]) -> Option<&'static str> {
    let filled = || fields.iter().copied().filter(|field| !field.is_empty());
    if filled().eq(["0", "1", "2", "3"]) || filled().eq(["1", "2", "3", "4"]) {
        return Some("a header");
    }
    match filled().next() {
        None => Some("an empty header or a blank line"),
        Some(_) => {
            (filled().count() == 4 && filled().all(|f| f == "-" || f == "_")).then_some("a border")
        }
    }
}
