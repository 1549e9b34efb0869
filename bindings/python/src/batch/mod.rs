//! What the batch functions share: reading boards and directions, and delivering results.

mod boards;
mod cells;
mod chunks;
mod conversion;
pub mod directions;
mod driver;
mod queries;
mod results;

pub use boards::{Boards, name};
pub use cells::Cells;
pub use chunks::{CHUNK, WideWriter};
pub use conversion::Encoding;
pub use directions::{Directions, broadcast};
pub use driver::{
    InPlace, Operation, Slots, Stop, check_and_detach, detach_if_long, fill, map, map_or_replace,
};
pub use queries::{Chunk, answer_each};
pub use results::Results;
