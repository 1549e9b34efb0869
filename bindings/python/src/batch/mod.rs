//! What the batch functions share: reading boards and directions, and delivering results.

mod boards;
mod conversion;
mod directions;
mod driver;
mod results;

pub use boards::{Boards, Cells};
pub use conversion::Encoding;
pub use directions::Directions;
pub use driver::{
    CHUNK, InPlace, Operation, Slots, Stop, WideWriter, fill, for_each_chunk, map, map_or_replace,
    run,
};
pub use results::Results;
