//! Reads `tests/cases.txt`.

use tilt2048::{Direction, DirectionSet};

pub struct Case {
    pub name: &'static str,
    pub dir: Direction,
    pub before: [[u32; 4]; 4],
    pub after: [[u32; 4]; 4],
    pub legal: DirectionSet,
}

pub fn all() -> Vec<Case> {
    let lines = include_str!("../cases.txt").lines();
    let cases: Vec<Case> =
        lines.filter(|line| !line.is_empty() && !line.starts_with('#')).map(parse).collect();
    assert!(cases.len() >= 48);
    cases
}

fn parse(line: &'static str) -> Case {
    let fields: Vec<&str> = line.split(" | ").collect();
    Case {
        name: fields[0],
        dir: fields[1].parse().unwrap(),
        before: matrix(fields[2]),
        after: matrix(fields[3]),
        legal: fields[4].split(' ').map(|name| name.parse().unwrap()).collect(),
    }
}

fn matrix(text: &str) -> [[u32; 4]; 4] {
    let row = |row: &str| row.split(' ').map(|tile| tile.parse().unwrap()).collect::<Vec<u32>>();
    let rows: Vec<[u32; 4]> = text.split(" / ").map(|text| row(text).try_into().unwrap()).collect();
    rows.try_into().unwrap()
}
