//! Tilts unpacked boards, one in each lane, each in a direction of its own.

use super::{Block, Layout, line, transpose_words};
use crate::{
    Direction,
    batch::isa::{LaneChoices, Simd, Vector},
    lines,
};

/// For each direction, the byte shuffle after which that tilt is a tilt up. Each undoes itself.
pub const ORIENTATIONS: [[u8; 16]; 4] = {
    let mut shuffles = [[0; 16]; 4];
    let mut at = 0;
    while at < 64 {
        let (dir, place, line) = (Direction::ALL[at / 16], at / 4 % 4, at % 4);
        // Taking right's lines in reverse makes its shuffle a reflection and not a turn.
        let line = if matches!(dir, Direction::Right) { 3 - line } else { line };
        shuffles[at / 16][at % 16] = lines::cell_index(dir, line, place) as u8;
        at += 1;
    }
    shuffles
};

/// The orientations for boards in the order of [`Layout::load_unpacked`].
#[cfg_attr(optimised, inline(always))]
pub fn orientations<S: Simd, B: Layout>(simd: S, dirs: &[Direction]) -> Block<S> {
    const CHOICES: &LaneChoices = &LaneChoices::new(ORIENTATIONS);
    each!(vector in [0, 1, 2, 3] => simd.choose(CHOICES, |lane| {
        dirs[B::unpacked_position::<S>(vector, lane)] as usize
    }))
}

#[cfg_attr(optimised, inline(always))]
pub fn tilt<S: Simd, B: Layout, const CAPPED: bool>(
    simd: S,
    boards: Block<S>,
    orientations: Block<S>,
) -> line::Outcome<S> {
    let lines = transpose_words(orient(boards, orientations));
    let outcome = line::tilt::<S, B, CAPPED>(simd, lines, false);
    line::Outcome {
        tilted: orient(transpose_words(outcome.tilted), orientations),
        merged: orient(transpose_words(outcome.merged), orientations),
        ..outcome
    }
}

#[cfg_attr(optimised, inline(always))]
pub fn orient<V: Vector>(boards: [V; 4], orientations: [V; 4]) -> [V; 4] {
    each!(i in [0, 1, 2, 3] => boards[i].shuffle(orientations[i]))
}
