//! Lines that are not rows: rules and text. Whatever could be a mistyped row is neither.

use super::token::{self, Token, Tokens};
use crate::stream::read::cell;

/// `+---+---+`, `|:--|:--|`, `=====`, `-  ---  -  --` and their box-drawing kin.
pub fn is_rule(line: &str) -> bool {
    let is_stroke = |c| "-=_+:~*".contains(c) || ('\u{2500}'..='\u{257F}').contains(&c);
    let pieces =
        || line.split(|c| token::is_space(c) || token::is_separator(c)).filter(|p| !p.is_empty());
    if !pieces().all(|piece| piece.chars().all(is_stroke)) {
        return false;
    }
    let (count, lone) =
        (pieces().count(), pieces().filter(|&piece| piece == "-" || piece == "_").count());
    let is_underscores =
        pieces().all(|piece| piece.trim_matches('_').is_empty()) && !line.contains(token::is_bar);
    if matches!(count, 4 | 16) && (lone == count || is_underscores) {
        // These may be empty cells, which only the lines around them can tell.
        return false;
    }
    // Among longer strokes a lone one may be a typing slip, unless it is spaced as tabulate does.
    count > 0
        && (lone == 0
            || count >= 4
                && (line.contains("-  -") || line.contains(token::is_bar) && lone < count))
}

/// The start or the end of a block of code in Markdown.
pub fn is_fence(line: &str) -> bool {
    let line = line.trim();
    let language = line.trim_start_matches(['`', '~']);
    line.len() - language.len() >= 3
        && !language.contains(['`', '[', '/', ','])
        && !language.trim_start().starts_with(|c: char| c.is_ascii_digit())
}

pub fn words(line: &str) -> Vec<&str> {
    let word = |token| if let Token::Word(word) = token { Some(word) } else { None };
    Tokens::new(line, false).filter_map(word).filter(|word| !word.is_empty()).collect()
}

/// A title, a header or a line of a log. `fields` counts the blank ones too.
pub fn is_text(words: &[&str], fields: usize, exponents: bool) -> bool {
    // In `Score: 2048` the number belongs to its label.
    let is_label = |word: &str| word.ends_with([':', '=']);
    let is_cell = |at: usize| resembles_a_cell(words[at], exponents);
    let longest_run = |test: &dyn Fn(usize) -> bool| {
        let extend = |(run, longest): (usize, usize), at| {
            if test(at) { (run + 1, usize::max(longest, run + 1)) } else { (0, longest) }
        };
        (0..words.len()).fold((0, 0), extend).1
    };
    if longest_run(&is_cell) >= 4
        || longest_run(&|at| cell::whole_number(words[at]).is_some()) >= 16
    {
        return false;
    }
    let cells =
        (0..words.len()).filter(|&at| is_cell(at) && !(at > 0 && is_label(words[at - 1]))).count();
    let letters =
        |at: usize| if is_cell(at) { 0 } else { words[at].matches(char::is_alphabetic).count() };
    let prose = (0..words.len())
        .filter(|&at| letters(at) > usize::from(!is_label(words[at]) && !words[at].contains('=')))
        .count();
    let fills_a_row = matches!(words.len(), 4 | 16);

    if cells == 0 {
        // A name, a time, coordinates such as `1-1`, or a prompt's sign.
        let is_name = |at: usize| {
            let (word, is_digit) = (words[at], |c: char| c.is_ascii_digit());
            let is_compound = word.starts_with(is_digit)
                && word.ends_with(is_digit)
                && word.contains(['-', ':', '_']);
            letters(at) > 0
                || is_compound
                || !word.contains(|c| is_digit(c) || ".-_\u{FFFD}".contains(c))
        };
        let all_differ =
            !fills_a_row || (1..words.len()).all(|at| !words[..at].contains(&words[at]));
        let is_all_names = (0..words.len()).all(is_name)
            && words
                .iter()
                .any(|word| word.contains(|c: char| c.is_alphanumeric() || ">$?".contains(c)));
        return all_differ && (is_all_names || prose > 0);
    }
    let starts_as_a_row = fills_a_row && is_cell(0) && words[0] != "2048";
    let may_be_a_row = fills_a_row || matches!(fields, 4 | 16) && fields > words.len();
    prose > 0 && cells <= prose + usize::from(!may_be_a_row) && !starts_as_a_row
}

fn resembles_a_cell(word: &str, exponents: bool) -> bool {
    const SPELLED: [&str; 8] = ["zero", "two", "four", "eight", "none", "null", "nan", "empty"];
    let is_mistyped_number = word.chars().all(|c| c.is_ascii_digit() || "OolI".contains(c))
        && cell::whole_number(word).is_none()
        // Alone, these are names or moves: `i,j,k,l`.
        && !matches!(word, "l" | "I");
    is_mistyped_number
        || token::is_spreadsheet_error(word)
        || cell::exponent_of(word, exponents).is_some()
        || SPELLED.iter().any(|spelled| spelled.eq_ignore_ascii_case(word))
}
