//! The command's own loop in this process, fed in pieces. The fuzzer uses this file too.

use crate::stream::{self, Settings, form::Form, read::Options};
use std::io::{self, Read};
use tilt2048::Direction;

/// A writer that pauses after every few bytes.
struct Pieces<'a>(&'a [u8], usize);

impl Read for Pieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.1.min(buffer.len());
        self.0.read(&mut buffer[..len])
    }
}

/// A tilt left, with no other option.
pub fn settings(to: Option<Form>) -> Settings {
    let reading = Options::default();
    Settings { direction: Some(Direction::Left), reading, to, capped: false, colour: false }
}

/// The output, and the failure if there was one.
pub fn run_in_pieces(input: &[u8], settings: Settings, piece: usize) -> (String, Option<String>) {
    let mut output = Vec::new();
    let result = stream::run(settings, Pieces(input, piece), &mut output);
    #[cfg(test)]
    sometimes_check_the_binary(input, settings, &output, result.is_ok());
    (String::from_utf8(output).unwrap(), result.err().map(|failure| format!("{failure:?}")))
}

/// The real binary must do as this loop did, on each test's first input and on some later ones.
/// Without that, a test could pass on a reader that is not the command's.
#[cfg(test)]
fn sometimes_check_the_binary(input: &[u8], settings: Settings, output: &[u8], is_ok: bool) {
    thread_local!(static CALLS: std::cell::Cell<u32> = const { std::cell::Cell::new(0) });
    let Settings { direction, reading, to, .. } = settings;
    // An argument cannot hold arbitrary bytes.
    if reading.is_argument || !CALLS.replace(CALLS.get() + 1).is_multiple_of(256) {
        return;
    }
    let options = [
        direction.map(|direction| direction.to_string()),
        reading.from.map(|form| format!("--from={form:?}")),
        to.map(|form| format!("--to={form:?}")),
        reading.columns.map(|columns| format!("--columns={columns}")),
        reading.exponents.then(|| "--exponents".into()),
        reading.strict.then(|| "--strict".into()),
    ];
    let args: Vec<&str> = options.iter().flatten().map(String::as_str).collect();
    let ending = crate::run(&args, input);
    assert_eq!((ending.stdout.as_bytes(), ending.status == Some(0)), (output, is_ok), "{ending:?}");
    assert_eq!(ending.stderr.is_empty(), is_ok, "{ending:?}");
}

/// For any bytes: no panic; the same output and status however they are cut; and output that reads
/// again. `choice` picks the options and the size of a piece.
pub fn check_any_input(input: &[u8], choice: u8) {
    let forms = [Form::Grid, Form::Json, Form::Hex, Form::Bits];
    let mut settings = settings(forms.get(input.len() % 5).copied());
    settings.reading = Options {
        from: forms.get(usize::from(choice % 8)).copied(),
        exponents: choice & 8 != 0,
        columns: "2-5".parse().ok().filter(|_| choice % 8 == 7),
        strict: input.len().is_multiple_of(7),
        is_argument: choice & 16 != 0,
    };
    let (output, failure) = run_in_pieces(input, settings, usize::MAX);
    let (in_pieces, their_failure) = run_in_pieces(input, settings, usize::from(choice / 32) + 1);
    let label =
        format!("{choice}: {:?} {failure:?} {their_failure:?}", String::from_utf8_lossy(input));
    assert_eq!((&output, failure.is_some()), (&in_pieces, their_failure.is_some()), "{label}");

    if settings.to.is_some() && !output.is_empty() {
        settings.reading = Options { from: settings.to, columns: None, ..settings.reading };
        let (again, failure) = run_in_pieces(output.as_bytes(), settings, 99);
        // A second tilt may make a tile that does not fit.
        let is_too_large =
            |failure: &String| failure.contains("overflow") || failure.contains("holds only");
        assert!(
            again.lines().count() == output.lines().count()
                || failure.as_ref().is_some_and(is_too_large),
            "{label}: {failure:?}"
        );
    }
}
