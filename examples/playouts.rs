//! Rates a position's four moves by how long random games last after each. The games run in
//! lockstep, so that every part of a step is one batch call.
//!
//! `cargo run --release --example playouts -- SEED`

use tilt2048::{Backend, Board, Direction, DirectionSet, batch::BatchError};

/// The wyrand generator. The random numbers are the caller's, and so is the new tile.
pub struct Random(pub u64);

impl Random {
    /// The next 64.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0xA076_1D64_78BD_642F);
        let product = u128::from(self.0) * u128::from(self.0 ^ 0xE703_7ED1_A0B4_28DB);
        (product >> 64) as u64 ^ product as u64
    }

    /// Fills whole groups of four.
    fn fill(&mut self, picks: &mut [u16]) {
        for four in picks.chunks_exact_mut(4) {
            let bits = self.bits();
            four.copy_from_slice(&[0, 16, 32, 48].map(|shift| (bits >> shift) as u16));
        }
    }
}

/// A 2 in each cell, and from 32 on a 4. The cell 16 of a finished game gets nothing.
const NEW_TILES: [u64; 256] = {
    let (mut tiles, mut cell) = ([0; 256], 0);
    while cell < 16 {
        (tiles[cell], tiles[32 + cell]) = (1 << (4 * cell), 2 << (4 * cell));
        cell += 1;
    }
    tiles
};

/// The moves that `count` random games from `start` make in all. `start` awaits its new tile.
pub fn total_moves(start: Board, count: usize, random: &mut Random) -> Result<usize, BatchError> {
    let on = Backend::active().capped();
    let (mut boards, mut picks) = (vec![start; count], vec![0; 2 * count + 2]);
    let (mut cells, mut legal) = (vec![0u8; count], vec![DirectionSet::EMPTY; count]);
    let (mut dirs, mut len, mut moves) = (vec![Direction::Up; count], count, 0);
    while len > 0 {
        let (boards, legal) = (&mut boards[..len], &mut legal[..len]);
        let (cells, dirs) = (&mut cells[..len], &mut dirs[..len]);
        for _ in 0..4 {
            random.fill(&mut picks[..2 * len + 2]);
            let (for_cells, for_dirs) = picks[..2 * len].split_at(len);

            on.pick_empty(boards, for_cells, cells)?;
            // Which twelfth a pick is in decides its move, so its place within that is free to use.
            for (cell, pick) in cells.iter_mut().zip(for_dirs) {
                *cell |= 32 * u8::from(pick.wrapping_mul(12) < 6554);
            }
            for (board, &cell) in boards.iter_mut().zip(&*cells) {
                *board = Board::from_bits(board.to_bits() | NEW_TILES[usize::from(cell)]);
            }

            on.legal_moves(boards, legal)?;
            on.pick_direction(legal, for_dirs, dirs)?;
            on.tilt_each_in_place(boards, dirs)?;
            // In bytes, which the compiler sums 16 at a time.
            for sets in legal.chunks(128) {
                moves += usize::from(sets.iter().map(|set| u8::from(!set.is_empty())).sum::<u8>());
            }
        }
        // A finished game does no harm, so they are dropped only now.
        len = 0;
        for (game, set) in legal.iter().enumerate() {
            boards[len] = boards[game];
            len += usize::from(!set.is_empty());
        }
    }
    Ok(moves)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    const GAMES: usize = 1024;
    let mut random = Random(std::env::args().nth(1).map_or(Ok(2048), |seed| seed.parse())?);
    let board: Board = "128 64 16 4 / 8 32 2 0 / 4 2 0 0 / 2 0 0 0".parse()?;
    println!("{board}\n");
    for dir in board.legal_moves() {
        let moves = total_moves(board.tilt(dir)?, GAMES, &mut random)?;
        println!("{dir}: {:.1} more moves", moves as f64 / GAMES as f64);
    }
    Ok(())
}

#[test]
fn one_new_tile_in_ten_is_a_4() {
    // The game goes on only if the new tile is a 4, and then it ends after one move.
    let start = "4 0 512 1024 / 16 32 64 128 / 256 512 1024 2048 / 16 32 64 128";
    let moves = total_moves(start.parse().unwrap(), 50_000, &mut Random(1)).unwrap();
    assert!((4_700..5_300).contains(&moves), "{moves}");
}
