//! What the batch functions share: reading boards and directions, and delivering results.

mod boards;
mod chunks;
mod conversion;
mod directions;
mod driver;
mod results;

pub use boards::{Boards, Cells};
pub use chunks::{CHUNK, WideWriter, for_each_chunk};
pub use conversion::Encoding;
pub use directions::{Directions, broadcast};
pub use driver::{InPlace, Operation, Slots, Stop, fill, map, map_or_replace, run};
pub use results::Results;
