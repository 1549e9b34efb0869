//! Reads `tests/cases.txt`.

use tilt2048::{Direction, DirectionSet};

pub type Tiles = [[u32; 4]; 4];

pub struct Case {
    pub name: &'static str,
    pub dir: Direction,
    pub before: Tiles,
    pub after: Tiles,
    pub legal: DirectionSet,
    pub merged: Tiles,
    pub canonical: Tiles,
    /// The board after and the merged tiles, where 32768 never merges.
    pub capped: Option<[Tiles; 2]>,
}

pub fn all() -> Vec<Case> {
    let lines = include_str!("../cases.txt").lines();
    let cases: Vec<Case> =
        lines.filter(|line| !line.is_empty() && !line.starts_with('#')).map(parse).collect();
    assert!(cases.len() >= 56);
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
        merged: matrix(fields[5]),
        canonical: matrix(fields[6]),
        capped: (fields[7] != "-").then(|| [matrix(fields[7]), matrix(fields[8])]),
    }
}

fn matrix(text: &str) -> Tiles {
    let row = |row: &str| row.split(' ').map(|tile| tile.parse().unwrap()).collect::<Vec<u32>>();
    let rows: Vec<[u32; 4]> = text.split(" / ").map(|text| row(text).try_into().unwrap()).collect();
    rows.try_into().unwrap()
}
