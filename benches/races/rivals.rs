//! The other movers in the races, on our bits.

use tilt2048::Direction;

/// The `tfe` crate's board is ours given a half turn, so the opposite move gives our answer.
#[inline(always)]
pub fn tfe(board: u64, dir: Direction) -> u64 {
    match dir {
        Direction::Up => tfe::Game::move_down(board),
        Direction::Down => tfe::Game::move_up(board),
        Direction::Left => tfe::Game::move_right(board),
        Direction::Right => tfe::Game::move_left(board),
    }
}

/// The loop over a matrix of exponents that most programs start with.
#[inline(always)]
pub fn matrix_loop(cells: &[u8; 16], dir: Direction) -> u64 {
    let (first, line_step, step) = [(0, 1, 4), (12, 1, -4), (0, 4, 1), (3, 4, -1)][dir as usize];
    let mut board = 0;
    for line in 0..4 {
        let index = |place: i32| first + line * line_step + place * step;
        let (mut filled, mut mergeable) = (0, 0);
        for place in 0..4 {
            let tile = u64::from(cells[index(place) as usize]);
            if tile != 0 && tile == mergeable {
                board += 1 << (4 * index(filled - 1));
                mergeable = 0;
            } else if tile != 0 {
                board |= tile << (4 * index(filled));
                (filled, mergeable) = (filled + 1, tile);
            }
        }
    }
    board
}
