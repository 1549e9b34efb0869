//! Whole tables and logs with one slip. The answer is the right boards or a refusal.

use super::generator::{self, Slip, Table};
use super::harness::{run_in_pieces, settings};
use super::logs;
use crate::support::random;
use tilt2048_cli::form::Form;

/// Whether the table was refused. If not, it gave the right boards.
#[track_caller]
fn is_refused(table: &Table, dir: u8) -> bool {
    let mut settings = settings(Some(Form::Json));
    settings.reading.direction = tilt2048::Direction::from_index(dir);
    settings.reading.columns = table.columns.map(|range| range.parse().unwrap());
    let (output, failure) = run_in_pieces(table.text.as_bytes(), &settings, 50);
    match &failure {
        None => {
            assert_eq!(output, generator::tilted(&table.boards, dir.into()), "\n{}", table.text)
        }
        Some(failure) => assert!(!table.must_be_read, "{failure} in\n{}", table.text),
    }
    failure.is_some()
}

#[test]
fn one_slip_never_drops_or_shifts_a_board() {
    let mut rng = random::seeded(18);
    for slip in Slip::ALL {
        let dirs = [0, 2].repeat(2000).into_iter();
        let refused =
            dirs.filter(|&dir| is_refused(&generator::table(&mut rng, slip), dir)).count();
        // Most slips spoil their table, and so must show.
        assert_eq!(refused > 3000, slip.spoils(), "{slip:?}: {refused}");
    }
}

#[test]
fn a_log_is_read_whole_or_refused() {
    let mut rng = random::seeded(25);
    for slip in logs::Slip::ALL {
        for dir in [0, 2].repeat(1000) {
            let log = logs::log(&mut rng, slip);
            assert!(is_refused(&log, dir) || slip == logs::Slip::Nothing, "\n{}", log.text);
        }
    }
}
