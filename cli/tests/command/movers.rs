//! A plain mover, and the faults that people write into theirs.

use tilt2048::{Board, Direction};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    NewTileMergesAgain,
    OneMergeALine,
    TripleMergesFromTheWrongEnd,
    NoMergeAcrossAGap,
    FlagsLeakBetweenLines,
    TilesLeakBetweenLines,
    WrongLastLine,
    DirectionsSwapped,
}
use Fault::*;

pub const FAULTS: [Fault; 8] = [
    NewTileMergesAgain,
    OneMergeALine,
    TripleMergesFromTheWrongEnd,
    NoMergeAcrossAGap,
    FlagsLeakBetweenLines,
    TilesLeakBetweenLines,
    WrongLastLine,
    DirectionsSwapped,
];

/// Without a fault, this follows the capped rule.
pub fn tilt(fault: Option<Fault>, board: Board, dir: Direction) -> Board {
    let has = |other| fault == Some(other);
    let cell = |line: usize, place: usize| match dir {
        Direction::Up if !has(DirectionsSwapped) => 4 * place + line,
        Direction::Down if has(DirectionsSwapped) => 4 * place + line,
        Direction::Up | Direction::Down => 4 * (3 - place) + line,
        Direction::Left => 4 * line + place,
        Direction::Right => 4 * line + 3 - place,
    };
    let mut cells = board.to_exponents();
    let (mut tilted, mut has_merged) = ([0; 4], [false; 4]);
    for line in 0..if has(WrongLastLine) { 3 } else { 4 } {
        if !has(FlagsLeakBetweenLines) {
            has_merged = [false; 4];
        }
        if !has(TilesLeakBetweenLines) {
            tilted = [0; 4];
        }
        let tiles = [0, 1, 2, 3].map(|place| cells[cell(line, place)]);
        let mut len = 0;
        for (place, tile) in tiles.into_iter().enumerate().filter(|&(_, tile)| tile != 0) {
            let equals_after = tiles[place + 1..].iter().filter(|&&next| next == tile).count();
            let merges = len > 0
                && tile < 15
                && tilted[len - 1] == tile
                && (has(NewTileMergesAgain) || !has_merged[len - 1])
                && !(has(OneMergeALine) && has_merged.contains(&true))
                && !(has(TripleMergesFromTheWrongEnd) && equals_after == 1)
                && !(has(NoMergeAcrossAGap) && tiles[place - 1] == 0);
            if merges {
                tilted[len - 1] += 1;
                has_merged[len - 1] = true;
            } else {
                tilted[len] = tile;
                len += 1;
            }
        }
        (0..4).for_each(|place| cells[cell(line, place)] = tilted[place]);
    }
    Board::from_exponents(cells).unwrap()
}
