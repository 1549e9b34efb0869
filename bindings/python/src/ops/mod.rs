//! A file for each function of `tilt2048.batch`, whose docstrings describe them.

pub mod legal_moves;
pub mod pack;
pub mod picks;
pub mod successors;
pub mod symmetries;
pub mod tilt;
pub mod tilt_all;
