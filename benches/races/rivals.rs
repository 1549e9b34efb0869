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

/// The loop over a matrix of tile values that most programs start with. It checks no cell.
#[inline(always)]
pub fn matrix_loop(tiles: &[[u32; 4]; 4], dir: &str) -> [[u32; 4]; 4] {
    let (first, line_step, step) = match dir {
        "up" => (0, 1, 4),
        "down" => (12, 1, -4),
        "left" => (0, 4, 1),
        _ => (3, 4, -1),
    };
    let mut tilted = [[0; 4]; 4];
    let (before, after) = (tiles.as_flattened(), tilted.as_flattened_mut());
    for line in 0..4 {
        let index = |place: i32| (first + line * line_step + place * step) as usize;
        let (mut filled, mut mergeable) = (0, 0);
        for place in 0..4 {
            let tile = before[index(place)];
            if tile != 0 && tile == mergeable {
                (after[index(filled - 1)], mergeable) = (2 * tile, 0);
            } else if tile != 0 {
                after[index(filled)] = tile;
                (filled, mergeable) = (filled + 1, tile);
            }
        }
    }
    tilted
}
