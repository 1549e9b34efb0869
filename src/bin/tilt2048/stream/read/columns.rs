//! The value of `--columns`.

use std::str::FromStr;

/// 4 or 16 columns in a row, counted from 1.
#[derive(Clone, Copy)]
pub struct Columns {
    first: usize,
    pub last: usize,
}

impl Columns {
    pub fn pick<T>(self, fields: &[T]) -> Option<&[T]> {
        fields.get(self.first - 1..self.last)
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
