//! Sections that time every batch call in their own way, and print their own tables.

mod batch_calls;
mod heap;
mod lengths;
mod stack;

use crate::races::Inputs;

type Print = fn(&Inputs);

pub const ALL: [(&str, Print); 3] =
    [("lengths", lengths::print), ("stack", stack::print), ("heap", heap::print)];
