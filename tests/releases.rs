//! Runs each released command beside today's, on generated tables and logs.
//!
//! `.ci/old-commands.sh` builds the releases, and names them in `TILT2048_RELEASED`.
//! `TILT2048_TODAY` puts another program in today's place, to show that this test can fail.

#[allow(dead_code)]
mod command {
    pub mod generator;
    pub mod logs;
}
mod support;

use command::generator::{self, Table};
use command::logs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, thread};

const CASES_PER_SLIP: usize = 600;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Outcome {
    Right,
    Refused,
    Wrong,
}

/// A tilt left hides where in its row a tile was, and a tilt up shows it, so both must be right.
fn outcome(program: &Path, table: &Table) -> Outcome {
    for (name, dir) in [("left", 2), ("up", 0)] {
        let mut command = Command::new(program);
        command
            .args([name, "--to", "json"])
            .args(table.columns.map(|at| format!("--columns={at}")));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn().unwrap();
        // The text fits into the pipe, and the command may stop reading at an error.
        let _ = child.stdin.take().unwrap().write_all(table.text.as_bytes());
        let output = child.wait_with_output().unwrap();
        if !output.status.success() {
            return Outcome::Refused;
        }
        if output.stdout != generator::tilted(&table.boards, dir).as_bytes() {
            return Outcome::Wrong;
        }
    }
    Outcome::Right
}

/// What today's command does worse on this table than a release did. A slip that spoils a table
/// may leave its boards as they were, by luck. Then it may be read, but it need not be.
fn regression(table: &Table) -> Option<String> {
    let today = env::var_os("TILT2048_TODAY").unwrap_or(env!("CARGO_BIN_EXE_tilt2048").into());
    let now = outcome(Path::new(&today), table);
    let released = env::var_os("TILT2048_RELEASED").expect("run this through .ci/run old-commands");
    let is_better = |then: Outcome| match now {
        Outcome::Right => false,
        Outcome::Refused => then == Outcome::Right && !table.is_spoiled,
        Outcome::Wrong => then != Outcome::Wrong,
    };
    let outcome_of = |release: PathBuf| (outcome(&release, table), release);
    let (then, release) =
        env::split_paths(&released).map(outcome_of).find(|(then, _)| is_better(*then))?;
    let (release, Table { columns, text, .. }) = (release.display(), table);
    Some(format!("{then:?} in {release}, but {now:?} today, with --columns {columns:?}:\n{text}"))
}

#[test]
#[ignore = "it needs the released commands: run `.ci/run old-commands`"]
fn no_right_answer_is_lost_and_no_refusal_becomes_a_wrong_answer() {
    let mut rng = support::random::seeded(2025);
    let mut cases = Vec::new();
    for _ in 0..CASES_PER_SLIP {
        for slip in generator::Slip::ALL {
            cases.push(generator::table(&mut rng, slip));
        }
        for slip in logs::Slip::ALL {
            cases.push(logs::log(&mut rng, slip));
        }
    }
    let regressions: Vec<String> = thread::scope(|scope| {
        let check =
            |part: &[Table]| -> Vec<String> { part.iter().filter_map(regression).collect() };
        let halves: Vec<_> = cases
            .chunks(cases.len().div_ceil(2))
            .map(|part| scope.spawn(move || check(part)))
            .collect();
        halves.into_iter().flat_map(|half| half.join().unwrap()).collect()
    });
    let examples = regressions[..regressions.len().min(30)].join("\n");
    assert!(
        regressions.is_empty(),
        "{examples}\n{} of {} regressed",
        regressions.len(),
        cases.len()
    );
}
