//! The command's own loop in this process, fed in pieces. The fuzzer uses this file too.

use regex::Regex;
use std::io::{self, Read};
use std::sync::LazyLock;
use tilt2048::Direction;
use tilt2048_cli::{Failure, Settings, advice, form::Form, read::Options};

static SKIP: LazyLock<Regex> = LazyLock::new(|| Regex::new("^ ?[x-z]|!$").unwrap());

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
    let reading = Options { direction: Some(Direction::Left), ..Options::default() };
    Settings { reading, to, ..Settings::default() }
}

/// The output, and the failure if there was one.
pub fn run_in_pieces(input: &[u8], settings: &Settings, piece: usize) -> (String, Option<String>) {
    let mut output = Vec::new();
    let result = tilt2048_cli::run(settings, Pieces(input, piece), &mut output);
    let describe = |failure| match failure {
        // A line of help takes trials, which are too slow for every input.
        Failure::Input { fault, text: Some(text), head } if input.len().is_multiple_of(16) => {
            format!("{fault:?} {}", advice::help(&fault, &text, &head, &settings.reading))
        }
        Failure::Input { fault, .. } => format!("{fault:?}"),
        other => format!("{other:?}"),
    };
    (String::from_utf8(output).unwrap(), result.err().map(describe))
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
        skip: if input.len().is_multiple_of(11) { vec![SKIP.clone()] } else { vec![] },
        ..settings.reading
    };
    let (output, failure) = run_in_pieces(input, &settings, usize::MAX);
    let (in_pieces, their_failure) = run_in_pieces(input, &settings, usize::from(choice / 32) + 1);
    let label =
        format!("{choice}: {:?} {failure:?} {their_failure:?}", String::from_utf8_lossy(input));
    assert_eq!((&output, failure.is_some()), (&in_pieces, their_failure.is_some()), "{label}");

    let _ = tilt2048_cli::check(&settings, input, io::sink());

    if settings.to.is_some() && !output.is_empty() {
        settings.reading = Options { from: settings.to, columns: None, ..settings.reading };
        let (again, failure) = run_in_pieces(output.as_bytes(), &settings, 99);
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
