//! Whole programs, with the caller's own work in the time.

#[allow(dead_code, reason = "its `main`")]
#[path = "../../examples/playouts.rs"]
mod lockstep;

use super::{ALIKE, Inputs, OURS, USUAL, expectimax};
use harness::baseline::{self, Baseline};
use harness::race::Race;
use lockstep::Random;
use tilt2048::{Board, Direction, batch, view};

const ONES: u64 = 0x1111_1111_1111_1111;

pub fn all(inputs: &Inputs) -> Vec<Race<'_>> {
    vec![
        playouts(inputs, 1024),
        playouts(inputs, 64),
        layer(inputs),
        expectimax::by_layers(inputs, 3),
        expectimax::by_layers(inputs, 4),
        expectimax::depth_first(inputs),
    ]
}

#[inline(always)]
fn empty_flags(board: u64) -> u64 {
    let pairs = board | board >> 2;
    !(pairs | pairs >> 1) & ONES
}

/// The candidate, out of `count`, that the low 16 bits choose as a pick.
#[inline(always)]
fn below(count: u64, bits: u64) -> u64 {
    ((bits & 0xFFFF) * count) >> 16
}

#[inline(always)]
fn new_tile(bits: u64) -> u64 {
    1 + u64::from((bits >> 16) as u16 <= 6553)
}

/// Walks to the chosen empty cell, tests for the end, and draws directions until one moves.
fn usual_playout(mover: &Baseline, mut board: u64, random: &mut Random) -> usize {
    for moves in 0.. {
        let (bits, mut empty) = (random.bits(), empty_flags(board));
        for _ in 0..below(empty.wrapping_mul(ONES) >> 60, bits) {
            empty &= empty - 1;
        }
        board |= (empty & empty.wrapping_neg()) * new_tile(bits);
        if mover.legal_moves(board) == 0 {
            return moves;
        }
        let before = board;
        while board == before {
            board = mover.tilt(board, Direction::ALL[(random.bits() >> 62) as usize]);
        }
    }
    unreachable!()
}

/// Takes all four tilts, and finds the cell from a running count made by one multiplication.
fn branch_free_playout(mover: &Baseline, mut board: u64, random: &mut Random) -> usize {
    for moves in 0.. {
        let (bits, empty) = (random.bits(), empty_flags(board));
        let counts = empty.wrapping_mul(ONES);
        let cell = empty_flags(counts ^ ((below(counts >> 60, bits) + 1) * ONES)) & empty;
        board |= cell * new_tile(bits);
        let (mut legal, mut count) = ([0; 4], 0);
        for tilted in mover.tilt_all(board) {
            legal[count % 4] = tilted;
            count += usize::from(tilted != board);
        }
        if count == 0 {
            return moves;
        }
        board = legal[below(count as u64, bits >> 32) as usize % 4];
    }
    unreachable!()
}

/// `games` random games from each of some positions, per move that they make.
fn playouts(inputs: &Inputs, games: usize) -> Race<'_> {
    let mover = &*inputs.baseline;
    let after_a_move = |&board: &u64| mover.tilt_all(board).into_iter().find(|&next| next != board);
    let starts: Vec<u64> =
        inputs.played.iter().filter_map(after_a_move).take(65_536 / games).collect();
    type Player<'a> = Box<dyn Fn(u64, &mut Random) -> usize + 'a>;
    let players: [(&str, Player); 3] = [
        (USUAL, Box::new(move |b, r| (0..games).map(|_| usual_playout(mover, b, r)).sum())),
        (ALIKE, Box::new(move |b, r| (0..games).map(|_| branch_free_playout(mover, b, r)).sum())),
        (OURS, Box::new(move |b, r| lockstep::total_moves(Board::from_bits(b), games, r).unwrap())),
    ];
    let mut race = Race::new("", 0, 8);
    for (name, player) in players {
        let starts = starts.clone();
        let play = move || {
            let mut random = Random(1);
            starts.iter().map(|&start| player(start, &mut random)).sum::<usize>()
        };
        // They use their random numbers in other ways, so only their mean lengths can agree.
        let moves = play();
        race.boards = if name == USUAL { moves } else { race.boards };
        assert!(
            moves.abs_diff(race.boards) < moves / 100,
            "{name}: {moves} moves, not {}",
            race.boards
        );
        race.enter_unchecked(name, move |out| out[0] = play() as u64);
    }
    race.title = format!("playouts, {games} a position");
    race
}

/// The canonical successors of a layer of a tablebase, per position.
fn layer(inputs: &Inputs) -> Race<'_> {
    const CHUNK: usize = 512;
    let (mover, bits) = (&*inputs.baseline, &inputs.played);
    let mut race = Race::new("a tablebase's layer", bits.len(), 32 * bits.len());
    // The output after the results is unspecified. Make it equal, so that answers can be compared.
    race.enter(USUAL, move |out| {
        let mut count = 0;
        for &board in bits {
            for next in mover.tilt_all(board).into_iter().filter(|&next| next != board) {
                out[count] = baseline::canonical(next);
                count += 1;
            }
        }
        out[count..][..4].fill(0);
    });
    race.enter(ALIKE, move |out| {
        let (mut count, mut moved) = (0, [0; 4 * CHUNK]);
        for chunk in bits.chunks(CHUNK) {
            let len = mover.successors(chunk, &mut moved);
            baseline::canonical_array(&moved[..len], &mut out[count..][..len]);
            count += len;
        }
        out[count..][..4].fill(0);
    });
    race.enter(OURS, move |out: &mut [Board]| {
        let mut count = 0;
        for chunk in view::boards(bits).chunks(CHUNK) {
            let len = batch::capped::successors(chunk, &mut out[count..]).unwrap();
            batch::canonical_in_place(&mut out[count..][..len]).unwrap();
            count += len;
        }
        out[count..][..4].fill(Board::EMPTY);
    });
    race
}
