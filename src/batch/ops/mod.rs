//! A file for each operation: its method of [`Backend`](super::Backend), its vector step, and its
//! fallback for one board.

mod canonical;
mod canonical_under;
mod images;
mod legal_moves;
mod pack;
mod pick_direction;
mod pick_empty;
mod successors;
mod tilt;
mod tilt_all;
mod tilt_each;
mod transformed;
mod unpack;
