//! The command's readers. The first byte picks the form and the other options.
#![no_main]

#[path = "../../cli/tests/command/harness.rs"]
mod harness;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let [choice, input @ ..] = bytes {
        harness::check_any_input(input, *choice);
    }
});
