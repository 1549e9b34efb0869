//! The order that a header's names give to the cells.

use super::fields::{Fields, Separator};
use super::marks::stem;
use super::row::Row;
use crate::fault::Fault;
use crate::read::text::is_label;
use std::collections::HashSet;

/// For each cell in reading order, the place of its name. `None` if the names leave a doubt.
pub fn of(names: &[&str]) -> Option<Vec<usize>> {
    let by_position: Vec<usize> = (0..names.len()).collect();
    let sorted_by = |keys: &[u32]| {
        let mut order = by_position.clone();
        order.sort_by_key(|&at| keys[at]);
        is_run(keys).then_some(order)
    };
    if names.iter().all(|name| is_letter(name)) {
        let letters = names.concat().to_lowercase();
        let keys: Vec<u32> = letters.bytes().map(u32::from).collect();
        let is_plain = !is_run(&keys) || keys.is_sorted() || letters == "xyzw";
        return if is_plain {
            Some(by_position)
        } else {
            sorted_by(&keys).filter(|_| letters.contains('a'))
        };
    }
    let numbers: Vec<Vec<u32>> = names.iter().map(|name| numbers_in(name)).collect();
    let words = stem(names[0]);
    let are_like = |count| {
        names.iter().all(|name| stem(name) == words) && numbers.iter().all(|key| key.len() == count)
    };
    let row_at = match words.rsplit_once(' ').map(|(_, last)| last) {
        Some("c" | "col" | "column" | "x") => Some(0),
        Some("r" | "row" | "y") => Some(1),
        _ => None,
    };
    match row_at {
        Some(row) if are_like(2) => {
            let place = |key: &Vec<u32>| key[row].saturating_mul(4).saturating_add(key[1 - row]);
            sorted_by(&numbers.iter().map(place).collect::<Vec<_>>())
        }
        // Each line below `row0,row1,row2,row3` may be a column.
        _ if words == "row" => None,
        _ if numbers.is_sorted() => Some(by_position),
        _ if are_like(1) => sorted_by(&numbers.concat()),
        _ => None,
    }
}

pub fn in_doubt(line: u64) -> Fault {
    Fault::new(line, "the header's names are out of order, and do not say where each cell goes")
        .with_help(
            "number the cells in reading order, such as c0,c1,c2, or by row and column: r0c1",
        )
}

/// A line that names cells out of order. No row that it could head is read by position.
#[derive(Clone, Copy)]
pub struct Shuffled {
    pub line: u64,
    width: usize,
    separator: Separator,
}

impl Shuffled {
    pub fn of(line: u64, fields: &Fields) -> Option<Shuffled> {
        let letters = |name| str::chars(name).filter(|c| c.is_alphabetic());
        let is_numbered = |name: &str| name.contains(|c: char| c.is_ascii_digit());
        let are_alike = |&a: &_, &b: &_| {
            is_letter(a) && is_letter(b)
                || is_numbered(a) && is_numbered(b) && letters(a).eq(letters(b))
        };
        let is_shuffled = |names: &&[&str]| {
            let is_named = names[0].trim_start_matches('#').starts_with(char::is_alphabetic);
            let is_distinct = || names.iter().collect::<HashSet<_>>().len() == names.len();
            if !matches!(names.len(), 4 | 12..) || names[0].contains(['=', ':']) || !is_distinct() {
                return false;
            }
            let is_prose = names.len() == 4 && fields.separator == Separator::Spaces;
            match of(names) {
                _ if is_prose && fields.all.iter().any(|field| is_label(field)) => false,
                // Four plain numbers may be cells.
                Some(order) => !order.is_sorted() && (is_named || names.len() == 16),
                None => is_named && !is_prose,
            }
        };
        let names = fields.all.chunk_by(are_alike).find(is_shuffled)?;
        let width = if names.len() == 4 { 4 } else { 16 };
        Some(Shuffled { line, width, separator: fields.separator })
    }

    /// Fails if it could head this row, which is read without it.
    pub fn check(self, row: &Row) -> Result<(), Fault> {
        let is_alike = self.width == 16 || self.separator == row.shape.separator;
        if row.doubt.is_some() || row.width != self.width || !is_alike {
            return Ok(());
        }
        let message =
            format!("this names cells out of order, but is no header for line {}", row.line);
        let help =
            "put it just above its rows, with a name for each field, not skipped or in a comment";
        Err(Fault::new(self.line, message).with_help(help))
    }
}

fn is_letter(name: &str) -> bool {
    matches!(name.as_bytes(), [letter] if letter.is_ascii_alphabetic())
}

pub fn numbers_in(name: &str) -> Vec<u32> {
    name.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).collect()
}

/// Whether they are consecutive numbers, in any order.
pub fn is_run(numbers: &[u32]) -> bool {
    let mut sorted = numbers.to_vec();
    sorted.sort_unstable();
    sorted.windows(2).all(|pair| pair[1] - pair[0] == 1)
}
