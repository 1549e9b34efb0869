//! A file for each operation, with its exports and the body that they share. `len` always counts
//! boards. The output of a call on one board may overlap its input in any way.

pub mod canonical;
pub mod empty_mask;
pub mod legal_moves;
pub mod merged_tiles;
pub mod pack;
pub mod picks;
pub mod row_table;
pub mod successors;
pub mod symmetries;
pub mod tilt;
pub mod tilt_all;
pub mod tilt_each;
pub mod trace;
