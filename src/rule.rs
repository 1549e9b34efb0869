//! The rule of the game, for one line. Imports nothing, because build.rs loads it too.

/// What one tilt does to a line of exponents.
#[derive(Default)]
pub struct LineTilt {
    /// The line afterwards.
    pub tilted: [u8; 4],
    /// Only the tiles that merging made, where they end up.
    pub merged: [u8; 4],
    /// Where the first tile stood that should have merged, but was already the top tile.
    pub overflow: Option<usize>,
}

/// Tilts `line` toward index 0. Tiles with the exponent `top` slide but do not merge.
pub fn tilt_line(line: [u8; 4], top: u8) -> LineTilt {
    let mut result = LineTilt::default();
    let mut tiles = line.into_iter().enumerate().filter(|&(_, tile)| tile != 0).peekable();
    for place in 0..4 {
        let Some((from, tile)) = tiles.next() else { break };
        result.tilted[place] = tile;
        if tiles.peek().is_none_or(|&(_, next)| next != tile) {
            continue;
        }
        if tile < top {
            tiles.next();
            result.tilted[place] = tile + 1;
            result.merged[place] = tile + 1;
        } else {
            result.overflow.get_or_insert(from);
        }
    }
    result
}
