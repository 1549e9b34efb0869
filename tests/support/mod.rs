//! What the test programs share. Each uses only a part of it.
#![allow(dead_code, unused_macros, unused_imports)]

pub mod cases;
pub mod oracle;
pub mod random;

/// Makes a test for each board type of each generic function.
macro_rules! for_both_boards {
    ($($check:ident),*) => {
        mod packed { $(#[test] fn $check() { super::$check::<tilt2048::Board>() })* }
        mod wide { $(#[test] fn $check() { super::$check::<tilt2048::WideBoard>() })* }
    };
}
pub(crate) use for_both_boards;
