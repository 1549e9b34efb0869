//! What the test programs share. Each uses only a part of it.
#![allow(dead_code)]

pub mod cases;
pub mod oracle;
pub mod random;
