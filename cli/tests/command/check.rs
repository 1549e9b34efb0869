//! `--check`, on seeded games and on each kind of step.

use super::movers::{self, FAULTS, Fault};
use crate::support::random;
use crate::*;
use rand::{RngExt, rngs::SmallRng, seq::IteratorRandom};
use tilt2048::{Board, Direction};

/// Each board, and the key that was then pressed.
type Log = Vec<(Board, Option<Direction>)>;

fn with_new_tile(board: Board, rng: &mut SmallRng) -> Board {
    let cell = board.empty_cells().choose(rng).unwrap();
    board.with_exponent(cell, rng.random_range(1..=2)).unwrap()
}

/// Three games, and the number of their moves. Keys that move nothing are logged too.
fn games(fault: Option<Fault>, in_halves: bool) -> (Log, usize) {
    let (mut rng, mut log, mut moves) = (random::seeded(48), Log::new(), 0);
    for _ in 0..3 {
        let mut board = Board::EMPTY;
        for _ in 0..2 {
            log.extend(in_halves.then_some((board, None)));
            board = with_new_tile(board, &mut rng);
        }
        for _ in 0..200 {
            let dir = Direction::ALL[rng.random_range(0..4)];
            log.push((board, Some(dir)));
            let tilted = movers::tilt(fault, board, dir);
            if tilted != board && tilted.empty_cells().next().is_some() {
                log.extend(in_halves.then_some((tilted, None)));
                (board, moves) = (with_new_tile(tilted, &mut rng), moves + 1);
            }
        }
        log.push((board, None));
    }
    (log, moves)
}

fn joined<T: ToString>(cells: &[T], separator: &str) -> String {
    cells.iter().map(T::to_string).collect::<Vec<_>>().join(separator)
}

/// The options, whether it records moves, and the text of a board and its move's name.
type Form = (&'static str, bool, fn(Board, &str) -> String);

const FORMS: [Form; 8] = [
    ("", false, |board, _| format!("Score: 12\n{board}\n")),
    ("--strict --capped", false, |board, _| format!("{:?}", board.to_tiles())),
    ("--exponents --skip ^7$", false, |board, _| {
        format!("7\n{}", joined(&board.to_exponents(), " "))
    }),
    ("--from bits", false, |board, _| format!("{:#x}", board.to_bits())),
    ("--from hex", false, |board, _| format!("{:016x}", board.to_bits()).chars().rev().collect()),
    ("", true, |board, dir| format!(r#"{{"board": {:?}, "dir": "{dir}"}}"#, board.to_tiles())),
    ("--columns 2-17 --dir-column 1 --dir-names u,d,l,r", true, |board, dir| {
        format!("{},{}", &dir[..1], joined(board.to_tiles().as_flattened(), ","))
    }),
    ("--columns 1-16 --dir-column 17", true, |board, dir| {
        let is_last = dir == "N/A" && board.max_tile() > 4;
        format!(
            "{} {}",
            joined(board.to_tiles().as_flattened(), " "),
            if is_last { "" } else { dir }
        )
    }),
];

fn check(log: &Log, (options, _, text): Form) -> Ending {
    let line = |&(board, dir): &(Board, Option<Direction>)| {
        text(board, dir.map_or("N/A", Direction::name)) + "\n"
    };
    let args: Vec<&str> = options.split_whitespace().chain(["--check"]).collect();
    run(&args, log.iter().map(line).collect::<String>())
}

#[test]
fn right_games_pass_in_each_form() {
    for in_halves in [false, true] {
        let (log, moves) = games(None, in_halves);
        let summary =
            format!("{} boards, 3 games, {moves} right moves, 0 wrong steps\n", log.len());
        for form in FORMS {
            let ending = check(&log, form);
            assert_eq!(
                (ending.status, &ending.stdout),
                (Some(0), &summary),
                "{} {ending:?}",
                form.0
            );
        }
    }
}

#[test]
fn each_usual_fault_fails_in_each_form() {
    for (fault, in_halves) in FAULTS.into_iter().flat_map(|fault| [(fault, false), (fault, true)]) {
        let (log, _) = games(Some(fault), in_halves);
        for form @ (options, has_moves, _) in FORMS {
            // Only the recorded moves can show that two directions are swapped.
            let status = if fault == Fault::DirectionsSwapped && !has_moves { 0 } else { 3 };
            assert_eq!(check(&log, form).status, Some(status), "{fault:?} {options}");
        }
    }
}

/// Each step is a top row, and perhaps a move. The other rows are empty.
fn check_rows(steps: &[&str]) -> Ending {
    let record = |step: &&str| {
        let (row, dir) = step.split_once(' ').unwrap_or((step, ""));
        format!("{{\"board\": [{row},0,0,0,0,0,0,0,0,0,0,0,0], \"dir\": \"{dir}\"}}\n")
    };
    run(&["--check"], steps.iter().map(record).collect::<String>())
}

#[test]
fn each_kind_of_step() {
    for (steps, status, part) in [
        (&["8,8,0,0", "16,0,0,4 N/A"][..], 0, "1 right move, 0 wrong"),
        (&["8,8,0,0", "16,0,0,0", "16,0,0,0", "16,2,0,0"], 0, "1 right move, 0 wrong"),
        (&["8,8,0,0", "16,0,2,0 over", "2,0,2,0 left", "4,0,0,2"], 0, "2 games, 2 right"),
        (&["8,4,0,0 left", "8,4,0,0 right", "2,0,8,4"], 0, "1 right move, 0 wrong"),
        (&["8,8,0,0", "16,0,0,8"], 3, "line 1 to line 2: this is no tilt"),
        (&["8,8,0,0", "16,2,2,0"], 3, "1 wrong step"),
        (&["8,8,0,0 right", "16,0,0,2"], 3, "this is not right"),
        (&["8,8,0,0 left", "8,8,0,0"], 3, "1 wrong step"),
        (&["8,8,0,0", "16,0,0,0", "0,0,0,16"], 3, "line 2 to line 3: the tilt before it got no"),
        (&["0,8,8,0", "16,2,0,0", "16,2,0,2"], 3, "but nothing moved"),
        (&["8,16,0,0 left", "8,16,2,0"], 3, "but nothing moved"),
        (&["2,4,0,0 left", "2,4,2,0 left", "2,4,2,2"], 3, "but nothing moved"),
        (&["8,8,0,0", "64,0,0,2", "64,2,0,2"], 3, "1 right move, 1 wrong"),
        (&["8,8,0,0 west", "16,0,0,2"], 1, "--dir-names"),
        (&["8,8,0,0", "8,8,0,0"], 1, "no move to check"),
    ] {
        let ending = check_rows(steps);
        let has_part = ending.stdout.contains(part) || ending.stderr.contains(part);
        assert!(ending.status == Some(status) && has_part, "{steps:?} {ending:?}");
    }
}

#[test]
fn many_wrong_steps_get_their_likely_cause_and_ten_drawings() {
    let (log, _) = games(None, false);
    let (_, has_moves, text) = FORMS[6];
    let swapped =
        check(&log, ("--columns 2-17 --dir-column 1 --dir-names l,r,u,d", has_moves, text));
    assert!(swapped.stdout.contains("--dir-names may have another order"), "{swapped:?}");
    assert_eq!(swapped.stdout.matches("|  found").count(), 10);
    assert!(swapped.stdout.matches("standard input, line ").count() > 100);

    let sparse = check(&log.into_iter().step_by(5).collect(), FORMS[0]);
    assert!(sparse.stdout.contains("may not be consecutive"), "{sparse:?}");
}

#[test]
fn colour_and_bad_usage() {
    let wrong = format!("{GRID}{}", GRID_LEFT.replace('8', "16"));
    let output = command(&["--check", "--input", "tests/command/inputs/wrong-game.txt"])
        .env("CLICOLOR_FORCE", "1")
        .env_remove("NO_COLOR")
        .output()
        .unwrap();
    assert!(output.status.code() == Some(3) && output.stdout.contains(&0x1B));
    assert_fails(&["left", "--check"], &wrong, (2, ""), &["DIRECTION"]);
    assert_fails(&["--check"], "2 0 2 3\n", (1, ""), &["line 1: "]);
}
