//! A naive mover that shares no code and no method with the product: it steps each tile across the
//! grid one cell at a time.

/// Exponents, row by row.
pub type Grid = [u8; 16];

/// A cap that no tile reaches, so that the rule is exact.
pub const NO_CAP: u8 = u8::MAX;

/// Row and column steps for up, down, left and right.
const STEPS: [(i32, i32); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

/// The grid after the tilt, and the tiles that it made. Tiles of exponent `cap` do not merge.
pub fn tilt(mut grid: Grid, dir: usize, cap: u8) -> (Grid, Grid) {
    let (down, right) = STEPS[dir];
    let mut made = [0; 16];
    for turn in 0..16 {
        // Tiles nearest the wall go first.
        let mut at = if down + right < 0 { turn } else { 15 - turn };
        while grid[at] != 0 {
            let (row, col) = (at as i32 / 4 + down, at as i32 % 4 + right);
            if !(0..4).contains(&row) || !(0..4).contains(&col) {
                break;
            }
            let next = (4 * row + col) as usize;
            if grid[next] == 0 {
                grid.swap(at, next);
                at = next;
                continue;
            }
            if grid[next] == grid[at] && made[next] == 0 && grid[at] != cap {
                grid[next] += 1;
                made[next] = grid[next];
                grid[at] = 0;
            }
            break;
        }
    }
    (grid, made)
}

/// The exact tilt, or `None` if it makes an exponent above `top`.
pub fn checked_tilt(grid: Grid, dir: usize, top: u8) -> Option<(Grid, Grid)> {
    Some(tilt(grid, dir, NO_CAP)).filter(|(after, _)| after.iter().all(|&cell| cell <= top))
}

pub fn legal_bits(grid: Grid, cap: u8) -> u8 {
    (0..4).filter(|&dir| tilt(grid, dir, cap).0 != grid).map(|dir| 1 << dir).sum()
}

/// In the documented order of `Symmetry::ALL`.
pub fn images(grid: Grid) -> [Grid; 8] {
    let image = |from: fn(usize, usize) -> (usize, usize)| -> Grid {
        std::array::from_fn(|at| {
            let (row, col) = from(at / 4, at % 4);
            grid[4 * row + col]
        })
    };
    [
        image(|row, col| (row, col)),
        image(|row, col| (row, 3 - col)),
        image(|row, col| (3 - row, col)),
        image(|row, col| (3 - row, 3 - col)),
        image(|row, col| (col, row)),
        image(|row, col| (3 - col, row)),
        image(|row, col| (col, 3 - row)),
        image(|row, col| (3 - col, 3 - row)),
    ]
}

/// The least image, comparing from the last cell back.
pub fn canonical(grid: Grid) -> Grid {
    least(images(grid))
}

/// The least of the grid and what one symmetry makes of it, again and again.
pub fn canonical_under(grid: Grid, symmetry: usize) -> Grid {
    least(std::iter::successors(Some(grid), |&grid| Some(images(grid)[symmetry])).take(4))
}

fn least(grids: impl IntoIterator<Item = Grid>) -> Grid {
    grids.into_iter().min_by(|a, b| a.iter().rev().cmp(b.iter().rev())).unwrap()
}

pub fn tiles(grid: Grid) -> [[u32; 4]; 4] {
    let value = |exponent: u8| if exponent == 0 { 0 } else { 2u32.pow(exponent.into()) };
    std::array::from_fn(|row| std::array::from_fn(|col| value(grid[4 * row + col])))
}
