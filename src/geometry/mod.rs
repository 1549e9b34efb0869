//! Places, directions and symmetries of the 4x4 grid, whatever is on it.

pub mod cell;
pub mod direction;
pub mod direction_set;
pub mod flags;
pub mod symmetry;
