//! How the input spells the four directions: the value of `--dir-names`.

use super::cell::whole_number;
use crate::fault::{Fault, quoted};
use std::str::FromStr;
use tilt2048::Direction;

/// In the order of [`Direction::ALL`].
#[derive(Clone, PartialEq)]
pub struct DirNames([String; 4]);

impl DirNames {
    /// Letter case does not count, and a spreadsheet's `2.0` is `2`.
    pub fn find(&self, text: &str) -> Option<Direction> {
        let exact = self.0.iter().position(|name| name == text);
        let index = exact.or_else(|| self.0.iter().position(|name| are_same(name, text.trim())))?;
        Some(Direction::ALL[index])
    }

    /// Engines number the directions differently, so a number is never guessed at.
    pub fn fault(&self, line: u64, found: &str) -> Fault {
        let [up, down, left, right] = self.0.each_ref().map(|name| quoted(name));
        Fault::new(line, format!("{found}, expected {up}, {down}, {left} or {right}"))
            .with_help("give the input's own names, in this order: --dir-names UP,DOWN,LEFT,RIGHT")
    }
}

fn are_same(first: &str, second: &str) -> bool {
    let is_same_number = whole_number(first).is_some_and(|n| Some(n) == whole_number(second));
    first.eq_ignore_ascii_case(second) || is_same_number
}

impl Default for DirNames {
    fn default() -> DirNames {
        DirNames(Direction::ALL.map(|dir| dir.name().into()))
    }
}

impl FromStr for DirNames {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<DirNames, Self::Err> {
        const EXPECTED: &str = "expected four different names, for up, down, left and right, such \
            as w,s,a,d or 0,2,3,1";
        let names: Vec<String> = text.split(',').map(|name| name.trim().into()).collect();
        let names: [String; 4] = names.try_into().or(Err(EXPECTED))?;
        let is_unique =
            |name: &String| names.iter().filter(|other| are_same(name, other)).count() == 1;
        let are_usable = names.iter().all(|name| !name.is_empty() && is_unique(name));
        if are_usable { Ok(DirNames(names)) } else { Err(EXPECTED) }
    }
}
