//! What a row's label says. Four lines labelled `Column 1:` or `up:` are no board's rows.

use crate::stream::fault::{Fault, Kind};
use crate::stream::read::text::marks::names_a_row;
use tilt2048::Direction;

#[derive(Clone, Copy, PartialEq)]
pub enum Meaning {
    Column,
    Direction(Direction),
}

/// `None` for a label that names a row, or nothing that we know.
pub fn meaning(label: &str) -> Option<Meaning> {
    if names_a_row(label) {
        return None;
    }
    let label = label.to_lowercase();
    let mut words = label.split(|c: char| !c.is_alphabetic());
    words.rfind(|word| meaning_of_word(word).is_some()).and_then(meaning_of_word)
}

pub fn meaning_of_word(word: &str) -> Option<Meaning> {
    match word {
        "c" | "col" | "cols" | "column" | "columns" => Some(Meaning::Column),
        "u" | "up" | "north" => Some(Meaning::Direction(Direction::Up)),
        "d" | "down" | "south" => Some(Meaning::Direction(Direction::Down)),
        "l" | "left" | "west" => Some(Meaning::Direction(Direction::Left)),
        "r" | "right" | "east" => Some(Meaning::Direction(Direction::Right)),
        _ => None,
    }
}

/// A label's letters, which stay the same from `Move 1:` to `Move 2:`.
pub fn stem(label: &str) -> String {
    label.chars().filter(|c| c.is_alphabetic()).collect()
}

/// Refuses the board that starts on `line`, if its labels all name columns, or name different
/// directions.
#[inline]
pub fn check_rows(line: u64, meanings: [Option<Meaning>; 4]) -> Result<(), Fault> {
    let [Some(a), Some(b), Some(c), Some(d)] = meanings else { return Ok(()) };
    let meanings = [a, b, c, d];
    let named = match (meanings.contains(&Meaning::Column), meanings == [a; 4]) {
        (true, true) => "columns: expected a board's rows, from top to bottom",
        (false, false) => "directions: expected the rows of one board",
        _ => return Ok(()),
    };
    Err(Fault::of_kind(line, Kind::Layout, format!("the labels of these four rows name {named}")))
}
