//! What can be said of a line from its own text. The readers of all forms share this.

pub mod fields;
pub mod lookalike;
pub mod marks;
pub mod prose;
pub mod reason;
pub mod stretch;
pub mod token;
