//! The value of `--columns`, and the hint that suggests one.

use super::cell;
use std::{ops::Range, str::FromStr};

/// 4 or 16 columns in a row, counted from 1.
#[derive(Clone, Copy)]
pub struct Columns {
    first: usize,
    last: usize,
}

impl Columns {
    /// Counted from 0.
    pub fn range(self) -> Range<usize> {
        self.first - 1..self.last
    }
}

/// For a line with too many fields, each range of them that holds only cells.
pub fn hint(fields: &[&str], exponents: bool) -> Option<String> {
    const MOST: usize = 24;
    let width = if fields.len() < 16 { 4 } else { 16 };
    let are_cells = |part: &[&str]| part.iter().all(|field| cell::is_cell(field, exponents));
    let mut ranges = (1..).zip(fields.windows(width)).filter(|(_, part)| are_cells(part));
    let option = |(first, _)| format!("--columns {first}-{}", first + width - 1);
    let options: Vec<String> = ranges.by_ref().take(MOST).map(option).collect();
    let more = if ranges.next().is_some() { " or a later range" } else { "" };
    (fields.len() > width && !options.is_empty()).then(|| {
        format!(
            "; on this line, only tiles stand in {}{more}. Which columns hold the board is your \
             choice: a move or an id can look like a tile",
            options.join(" or ")
        )
    })
}

impl FromStr for Columns {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Columns, Self::Err> {
        let columns = || {
            let (first, last) = text.split_once('-')?;
            let (first, last) = (first.trim().parse().ok()?, last.trim().parse::<usize>().ok()?);
            (first > 0 && matches!(last.checked_sub(first)?, 3 | 15))
                .then_some(Columns { first, last })
        };
        columns().ok_or("expected a range of 16 or 4 columns, counted from 1, such as 2-17")
    }
}
