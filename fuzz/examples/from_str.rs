//! The library's `FromStr`s: no panic, printable errors, and what parses also round-trips.
#![no_main]

use std::{fmt::Debug, fmt::Display, str::FromStr};
use tilt2048::{Board, Direction, WideBoard};

fn check<T: FromStr<Err: Display> + Display + Debug + PartialEq>(text: &str) {
    match text.parse::<T>() {
        Ok(value) => assert_eq!(value.to_string().parse().ok(), Some(value)),
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    check::<Board>(text);
    check::<WideBoard>(text);
    check::<Direction>(text);
});
