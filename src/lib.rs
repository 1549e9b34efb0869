//! A 2048 move engine: it applies one tilt to a 4x4 board, exactly by the rules. It never spawns a
//! tile and never keeps a score.
//!
//! ```
//! let before = [[2, 0, 2, 4],
//!               [2, 2, 2, 0],
//!               [4, 4, 4, 4],
//!               [0, 0, 0, 0]];
//! let after  = [[4, 4, 0, 0],
//!               [4, 2, 0, 0],
//!               [8, 8, 0, 0],
//!               [0, 0, 0, 0]];
//! assert_eq!(tilt2048::tilt(before, "left")?, after);
//! # Ok::<(), tilt2048::Error>(())
//! ```
//!
//! | you have | use |
//! |---|---|
//! | a matrix of tile values | [`tilt`] |
//! | a search that visits one position at a time | [`Board`], a `u64` |
//! | tiles above 32768 | [`WideBoard`], 16 bytes |
//! | one search for both of those | [`AnyBoard`] |
//! | many positions at once | [`batch`], and [`view`] for slices of integers |
//!
//! # The rule
//!
//! Every tile slides as far as it goes toward one side. Two equal tiles that meet become one of
//! twice the value, the pair nearest that side first. A tile merges at most once per tilt.
//!
//! # The largest tile
//!
//! A [`Board`] holds tiles up to 32768, and a [`WideBoard`] up to 2<sup>31</sup>. A call either
//! follows the rule or says that it could not: merging two top tiles is an [`Overflow`]. The
//! `_capped` methods are the exception, and cannot fail: in them the top tile slides but never
//! merges.
//!
//! # Features
//!
//! | feature | default | gives |
//! |---|---|---|
//! | `std` | yes | the choice of vector back end at run time; without it the crate is `no_std` |
//! | `serde` | no | `Serialize` and `Deserialize`, in the forms below |
//!
//! | type | serde form, shown as JSON |
//! |---|---|
//! | [`Board`], [`WideBoard`] | tile values: `[[2,0,2,4],[0,0,0,0],[0,0,0,0],[0,0,0,0]]` |
//! | [`Direction`] | `"up"`, `"down"`, `"left"` or `"right"` |
//! | [`DirectionSet`] | a list of directions: `["down","right"]` |
//! | [`Symmetry`] | its name in snake case: `"half_turn"` |
//! | [`Cell`] | row and column: `[0,3]` |

#![no_std]

#[cfg(feature = "std")]
extern crate std;

pub mod batch;
mod board;
mod error;
mod excerpt;
mod geometry;
mod matrix;
mod rule;
mod simd;
mod vector_rule;
#[cfg(avx512)]
mod vector_symmetries;
pub mod view;

pub use batch::Backend;
pub use board::{AnyBoard, Board, ParseBoardError, Trace, WideBoard};
pub use error::{Overflow, TileError};
pub use geometry::cell::{Cell, Cells};
pub use geometry::direction::{Direction, ParseDirectionError};
pub use geometry::direction_set::{DirectionSet, Directions};
pub use geometry::symmetry::Symmetry;
pub use matrix::{Error, RangeError, ShapeError, tilt};

/// Runs the Rust examples of the manual as tests.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/moving-over.md")]
#[doc = include_str!("../docs/whole-programs.md")]
#[doc = include_str!("../docs/your-mover.md")]
struct Manual;
