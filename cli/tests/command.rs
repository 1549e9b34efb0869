//! Tests of the real binary, and of its readers on input that arrives in pieces.

mod command {
    mod additions;
    mod behaviour;
    mod check;
    mod forms;
    mod generator;
    mod harness;
    mod hints;
    mod logs;
    mod movers;
    mod moves;
    mod properties;
    mod refusals;
    mod skipping;
    mod slips;
    mod tables;
    mod your_mover;
}
#[path = "../../tests/support/mod.rs"]
mod support;

use std::io::Write;
use std::process::{Command, Stdio};

const BINARY: &str = env!("CARGO_BIN_EXE_tilt2048");

const GRID: &str = "2 0 2 4\n2 2 2 0\n4 4 4 4\n0 0 0 0\n";
const GRID_LEFT: &str = "4 4 0 0\n4 2 0 0\n8 8 0 0\n0 0 0 0\n";
const JSON: &str = "[[2,0,2,4],[2,2,2,0],[4,4,4,4],[0,0,0,0]]\n";
const JSON_LEFT: &str = "[[4,4,0,0],[4,2,0,0],[8,8,0,0],[0,0,0,0]]\n";

#[derive(Debug)]
struct Ending {
    status: Option<i32>,
    stdout: String,
    stderr: String,
}

fn command(args: &[&str]) -> Command {
    let mut command = Command::new(BINARY);
    command.env_remove("CLICOLOR_FORCE");
    command.args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn run(args: &[&str], input: impl AsRef<[u8]>) -> Ending {
    let mut child = command(args).spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
    let output = std::thread::scope(|scope| {
        // The command may stop reading at an error.
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap()
    });
    let [stdout, stderr] = [output.stdout, output.stderr].map(|b| String::from_utf8(b).unwrap());
    Ending { status: output.status.code(), stdout, stderr }
}

#[track_caller]
fn assert_prints(args: &[&str], input: impl AsRef<[u8]>, expected: &str) {
    let outcome = run(args, &input);
    let found = (outcome.status, outcome.stdout.as_str(), outcome.stderr.as_str());
    assert_eq!(
        found,
        (Some(0), expected, ""),
        "{args:?} {:?}",
        String::from_utf8_lossy(input.as_ref())
    );
}

/// It exits with `status` after printing `stdout`, and its message has every one of `parts`.
#[track_caller]
fn assert_fails(args: &[&str], input: &str, (status, stdout): (i32, &str), parts: &[&str]) {
    let outcome = run(args, input);
    let input: String = input.chars().take(200).collect();
    assert_eq!(
        (outcome.status, outcome.stdout.as_str()),
        (Some(status), stdout),
        "{input:?} {outcome:?}"
    );
    for part in parts {
        assert!(outcome.stderr.contains(part), "{input:?}: no {part:?} in {:?}", outcome.stderr);
    }
}
