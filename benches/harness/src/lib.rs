//! What every benchmark shares: inputs, the baseline, and a fair race.

pub mod baseline;
pub mod positions;
pub mod race;
pub mod results;

/// The boards in an ordinary race.
pub const BOARDS: usize = 1 << 16;
