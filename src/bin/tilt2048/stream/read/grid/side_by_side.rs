//! Tells one board on two lines, `[a] [b]` above `[c] [d]`, from two boards that stand side by
//! side.

use super::literal::Content;
use super::row::Row;
use crate::stream::fault::{Fault, Kind};

/// The rows of up to two lines with a pair each. They wait for the next line, which may be a third.
#[derive(Default)]
pub struct Pairs {
    rows: Vec<Row>,
}

pub fn fault(line: u64) -> Fault {
    let message = "boards seem to stand side by side here: expected one below the other";
    Fault::of_kind(line, Kind::Layout, message)
}

/// Two rows with only a gap or a remark between them.
pub fn is_pair(content: &Content) -> bool {
    matches!(&content.rows[..], [left, right] if left.width == 4 && right.width == 4)
        && !content.is_list
}

impl Pairs {
    /// The number of waiting rows.
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn add(&mut self, pair: &[Row]) -> Result<(), Fault> {
        if self.rows.len() == 4 {
            return Err(fault(self.rows[0].line));
        }
        self.rows.extend(pair);
        Ok(())
    }

    /// The waiting rows, once a line has come that is no pair. A gap may not split them.
    pub fn take(&mut self, is_gap: bool) -> Result<Vec<Row>, Fault> {
        if is_gap && self.rows.len() == 2 {
            return Err(fault(self.rows[0].line));
        }
        Ok(std::mem::take(&mut self.rows))
    }
}
