//! Advice for a line that was refused. An option is advised only if the line reads with it.

use super::line::{Context, is_json_record};
use super::row::Place;
use crate::stream::fault::Fault;
use crate::stream::read::text::fields::{self, Fields, width_for};
use crate::stream::read::text::{lookalike::hides_cells, lookalike::is_word, marks, token::words};
use crate::stream::read::{Columns, Options, cell};

/// Where in the input the line stands.
pub struct Whereabouts {
    pub place: Place,
    pub is_before_any_row: bool,
    pub is_between_boards: bool,
}

pub fn hint(text: &str, fault: &Fault, context: &Context, at: &Whereabouts) -> Option<String> {
    let options = context.options;
    if is_json_record(text) {
        let is_json = serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok();
        let advice = "this is JSON, but the input is read as a grid: remove the lines above it \
            that are not JSON, and give neither --from grid nor --columns";
        return is_json.then(|| advice.into());
    }
    let reads_otherwise =
        || reads_with(Options { exponents: !options.exponents, ..options }, text, context, at);
    cell::exponents_hint(fault, options.exponents, reads_otherwise)
        .map(String::from)
        .or_else(|| columns_hint(text, context, at))
        .or_else(|| comment_hint(text, options, at))
}

/// Where semicolons or tabs split a row or a board, a comma or a space inside a field is part of a
/// number, as in `2,00` or `2 048`. A count of the pieces would miss that cause.
pub fn bad_field(text: &str, context: &Context, place: Place) -> Option<Fault> {
    if context.options.columns.is_some() || text.contains(['[', '(', '{', '/']) {
        return None;
    }
    let rest = marks::after_labels(marks::before_comment(text), place.exponents);
    let mut splits = [';', '\t'].into_iter().map(|separator| fields::split(rest, separator));
    let fields = splits.find(|fields| matches!(fields.len(), 4 | 16))?;
    // With four pieces, a field is a whole row.
    let most_pieces = fields.iter().map(|field| words(field).len()).max()?;
    let at = fields.iter().position(|field| !cell::is_cell(field, place.exponents))?;
    let fault = cell::fault(fields[at], place.line, place.exponents);
    matches!(most_pieces, 2 | 3).then(|| fault.in_cell((4 * place.row + at) % 16))
}

fn reads_with(options: Options, text: &str, context: &Context, at: &Whereabouts) -> bool {
    let place = Place { exponents: options.exponents, ..at.place };
    Context { options, ..context.clone() }.rows(text, place).is_ok()
}

/// For the first line of a table with too many fields: the ranges that hold only cells.
fn columns_hint(text: &str, context: &Context, at: &Whereabouts) -> Option<String> {
    const MOST: usize = 3;
    let (options, fields) = (context.options, Fields::of(text).all);
    let width = width_for(fields.len());
    let has_header = context.table.header.is_some();
    let is_named_extra = has_header && fields.len() == width + 1;
    let is_a_table =
        (has_header || !is_sentence(text)) && (is_named_extra || !is_other_size(&fields, options));
    if options.columns.is_some() || !at.is_before_any_row || fields.len() <= width || !is_a_table {
        return None;
    }
    let holds_cells = |&start: &usize| {
        let part = &fields[start..start + width];
        part.iter().all(|field| cell::is_cell(field, options.exponents))
    };
    let reads = |&columns: &Columns| {
        reads_with(Options { columns: Some(columns), ..options }, text, context, at)
    };
    let mut ranges = (0..=fields.len() - width)
        .filter(holds_cells)
        .map(|start| Columns::from_range(start..start + width))
        .take(MOST + 1)
        .filter(reads);
    let named: Vec<_> = ranges.by_ref().take(MOST).map(|at| format!("--columns {at}")).collect();
    let more = if ranges.next().is_some() { " or a later range" } else { "" };
    (!named.is_empty() && !text.contains('[')).then(|| {
        format!(
            "on this line, only tiles stand in {}{more}. Which columns hold the board is your \
             choice: a move or an id can look like a tile",
            named.join(" or ")
        )
    })
}

/// Whether two words follow each other with only a space between, outside quotes.
fn is_sentence(text: &str) -> bool {
    let is_plain_word = |word: &str| word.chars().all(char::is_alphabetic) && !word.is_empty();
    text.split('"').step_by(2).any(|unquoted| {
        let words: Vec<&str> =
            unquoted.split(' ').map(|w| w.trim_end_matches([':', '.'])).collect();
        words.windows(2).any(|pair| pair.iter().all(|word| is_plain_word(word)))
    })
}

/// A row of a larger board, all of one, or a board that lacks cells. Picking four of its columns
/// would lose tiles.
fn is_other_size(fields: &[&str], options: Options) -> bool {
    matches!(fields.len(), 5..=15 | 25 | 36 | 49 | 64)
        && fields.iter().all(|field| cell::is_cell(field, options.exponents))
}

/// For a line between boards that has no more than a title or a count would.
fn comment_hint(text: &str, options: Options, at: &Whereabouts) -> Option<String> {
    let words = words(text);
    let cells = words.iter().filter(|word| cell::is_cell(word, options.exponents)).count();
    let is_count = matches!(words[..], [only] if cell::whole_number(only).is_some());
    let is_title = words.iter().any(|word| is_word(word)) && cells <= 2;
    let may_hold_cells = matches!(words.len(), 4 | 16)
        || Fields::of(text).all.len() >= 4 && cells > 0
        || hides_cells(text, options.exponents);
    let is_advisable = at.is_between_boards && !options.is_argument && !may_hold_cells;
    (is_advisable && (is_count || is_title) && !text.trim_start().starts_with('#'))
        .then(|| "if this line is a title or a count, start it with #".into())
}
