//! Seeded grids that are rich in merges, gaps, ties and top tiles.

use super::oracle::{self, Grid};
use rand::{RngExt, SeedableRng, rngs::SmallRng};

pub fn seeded(seed: u64) -> SmallRng {
    SmallRng::seed_from_u64(seed)
}

/// A grid with exponents up to `top`.
pub fn grid(rng: &mut SmallRng, top: u8) -> Grid {
    let low = rng.random_range(1..=top);
    let high = top.min(low + [0, 1, 2, 31][rng.random_range(0..4)]);
    let empty = [0.0, 0.1, 0.4, 0.9][rng.random_range(0..4)];
    let mut grid: Grid = std::array::from_fn(|_| match rng.random_bool(empty) {
        true => 0,
        false => rng.random_range(low..=high),
    });
    if rng.random_bool(0.2) {
        // Symmetric but for one cell, so that images tie until a late digit.
        let image = oracle::images(grid)[rng.random_range(0..8)];
        grid = std::array::from_fn(|at| grid[at].max(image[at]));
        grid[rng.random_range(0..16)] = rng.random_range(0..=high);
    }
    grid
}
