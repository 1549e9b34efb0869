//! One board at a time. `packed` and `wide` hold the two types and their machinery, and each other
//! file holds a family of operations for both.

mod any_board;
mod cells;
mod legality;
mod merges;
mod moves;
mod packed;
#[cfg(feature = "serde")]
mod serde_forms;
mod symmetries;
mod text;
pub(crate) mod tiles;
mod trace;
mod wide;

pub use any_board::AnyBoard;
pub use packed::Board;
pub use text::ParseBoardError;
pub use trace::Trace;
pub use wide::WideBoard;
