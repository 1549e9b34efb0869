//! The value of `--columns`.

use std::{fmt, ops::Range, str::FromStr};

/// 4 or 16 columns in a row, counted from 1.
#[derive(Clone, Copy)]
pub struct Columns {
    first: usize,
    last: usize,
}

impl Columns {
    /// `range` is counted from 0.
    pub fn from_range(range: Range<usize>) -> Columns {
        Columns { first: range.start + 1, last: range.end }
    }

    /// Counted from 0.
    pub fn range(self) -> Range<usize> {
        self.first - 1..self.last
    }
}

impl fmt::Display for Columns {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}-{}", self.first, self.last)
    }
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
