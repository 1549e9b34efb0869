//! Boards in many table styles come back as they were, or are refused. They are never misread.

use super::generator::{self, Extra, Layout, Slip, Style, style};
use super::harness::{run_in_pieces, settings};
use crate::support::{oracle::Grid, random};
use crate::*;
use rand::{RngExt, rngs::SmallRng, seq::IndexedRandom};
use serde_json::Value;
use tilt2048_cli::form::Form;

/// Whether the text was read. If so, it was read rightly, in one piece and in many.
#[track_caller]
fn is_read(text: &str, boards: &[Grid], may_refuse: bool) -> bool {
    let mut read = true;
    // A tilt left hides where in its row a tile was, and a tilt up shows it.
    for (dir, piece) in [(2, usize::MAX), (0, 7)] {
        let mut settings = settings(Some(Form::Json));
        settings.reading.direction = tilt2048::Direction::from_index(dir);
        let (output, failure) = run_in_pieces(text.as_bytes(), &settings, piece);
        let expected = generator::tilted(boards, dir.into());
        assert!(failure.is_none() || may_refuse, "{failure:?} in\n{text}");
        assert!(
            expected.starts_with(&output) && (failure.is_some() || output == expected),
            "misread\n{text}\nas\n{output}"
        );
        read &= failure.is_none();
    }
    read
}

/// Of every density, and with whole rows empty.
fn boards(rng: &mut SmallRng) -> Vec<Grid> {
    let board = |rng: &mut SmallRng| {
        let (density, rows) =
            (*[0.0, 0.1, 0.5, 1.0].choose(rng).unwrap(), rng.random::<u8>() | rng.random::<u8>());
        std::array::from_fn(|at| {
            u8::from(rng.random_bool(density) && rows >> (at / 4) & 1 != 0)
                * rng.random_range(1..12)
        })
    };
    (0..rng.random_range(1..=8)).map(|_| board(rng)).collect()
}

const RULE: &str = "+--+--+--+--+\n";
const TALL: [&str; 3] = ["+--+--+--+--+\n~\n", "~\n+--+--+--+--+\n~\n", "~\n+--+--+--+--+\n"];
const BARS: [&str; 3] = ["| ", " | ", " |"];

/// Their structure tells rows from other lines, however empty cells are written.
const CLEAR: &[Style] = &[
    style(["", ",", ""], [""; 3]),
    style(["", "\t", ""], [""; 3]),
    style(["", ";", "\r"], ["a;b;c;d\r\n", "", ""]),
    style([",", ",", ""], [",a,b,c,d\n", "", ""]),
    style(["7\t", "\t", ""], ["index\t0\t1\t2\t3\n", "", ""]),
    style(BARS, [""; 3]),
    style(BARS, [RULE; 3]),
    style(BARS, [RULE, "", RULE]),
    style(BARS, ["| a | b | c | d |\n|-|-|-|-|\n", "", ""]),
    style(BARS, TALL),
    style(BARS, [RULE, "~\n+--+--+--+--+\n", "~\n+--+--+--+--+\n"]),
];

/// These need empty cells that look like no margin, padding or rule.
const UNCLEAR: &[Style] = &[
    style(["", " ", ""], [""; 3]),
    style(["", " ", "\r\r"], [""; 3]),
    style(["\t", "\t", ""], [""; 3]),
    style(["", ",", ","], [""; 3]),
    style(["", ",", ""], ["", "", "~\n"]),
    style(["", "\t", ""], ["~\n", "", ""]),
    style(["", "  ", ""], ["-  -  -  -\n", "", "-  -  -  -\n"]),
    style(BARS, [RULE, "~\n", RULE]),
    style(BARS, ["~\n", "~\n~\n", "~\n"]),
    style(BARS, ["~\n|---|---|---|---|\n", "", ""]),
];

#[test]
fn every_style_is_read_rightly_or_refused() {
    let (mut rng, mut refused) = (random::seeded(10), 0);
    const TRIES: usize = 20_000;
    for _ in 0..TRIES {
        let is_clear = rng.random_bool(0.5);
        let style = *if is_clear { CLEAR } else { UNCLEAR }.choose(&mut rng).unwrap();
        let empties: &[&str] =
            if style.is_spaced() { &["0", ".", "-", "__"] } else { &["0", ".", "-", ""] };
        let (empty, boards) = (*empties.choose(&mut rng).unwrap(), boards(&mut rng));
        let gap = *["", "\n", "\n\n", "Move 12, score 2048\n"].choose(&mut rng).unwrap();
        let shows_its_empties = matches!(empty, "0" | ".") && boards[0].contains(&0);
        let must_read = shows_its_empties || is_clear && !gap.is_empty();
        let layout = Layout { style, extra: Extra::Nothing, empty, width: 4, between_boards: gap };
        let table = layout.table(boards, Slip::Nothing, &mut rng);
        // With no gaps, empty rows can happen to fall on every fifth line. They are then spacing.
        let rows: Vec<_> = table.boards.iter().flat_map(|board| board.chunks(4)).collect();
        let has_empty_fifths = rows.iter().skip(4).step_by(5).all(|row| row == &[0; 4]);
        if gap.is_empty() && empty.is_empty() && rows.len() >= 20 && has_empty_fifths {
            continue;
        }
        refused += usize::from(!is_read(&table.text, &table.boards, !must_read));
    }
    assert!((1..TRIES / 10).contains(&refused), "{refused}");
}

#[test]
fn a_missing_or_extra_row_is_never_made_up_from_the_next_board() {
    let rows = |count: usize, style: &Style| {
        style.board(&vec![style.line(&["2", "0", "4", "8"].map(String::from)); count])
    };
    // Three rows and one spacer are four rows.
    for style in CLEAR
        .iter()
        .chain(UNCLEAR)
        .filter(|style| style.around_rows.concat().matches('~').count() != 1)
    {
        for counts in [&[3, 5][..], &[5, 3], &[3; 4], &[5; 4], &[3, 4, 5], &[2, 4, 2]] {
            for gap in ["\n", "Next board\n"] {
                let text =
                    counts.iter().map(|&count| rows(count, style)).collect::<Vec<_>>().join(gap);
                let (_, failure) = run_in_pieces(text.as_bytes(), &settings(None), usize::MAX);
                assert!(failure.is_some(), "{text}");
            }
        }
    }
}

fn grids(boards: &Value) -> Vec<Grid> {
    let tiles: Vec<[[u32; 4]; 4]> = serde_json::from_value(boards.clone()).unwrap();
    let exponent = |tile: u32| tile.max(1).ilog2() as u8;
    tiles.iter().map(|tiles| std::array::from_fn(|at| exponent(tiles[at / 4][at % 4]))).collect()
}

/// `print_tables.py` writes the file.
#[test]
fn real_output_of_pandas_tabulate_rich_and_numpy() {
    for line in include_str!("printed.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        is_read(case["text"].as_str().unwrap(), &grids(&case["boards"]), false);
    }
}

/// Each line of `cases.jsonl` names a file, its options, and whether it must be read or refused.
#[test]
fn files_as_people_save_them() {
    for line in include_str!("inputs/cases.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let path = format!("tests/command/inputs/{}", case["file"].as_str().unwrap());
        let (direction, boards) = match case.get("tilted") {
            Some(boards) => (None, boards),
            None => (Some("left"), &case["left"]),
        };
        let mut args = vec!["--to", "json", "--input", &path];
        args.extend(direction);
        args.extend(
            case["options"].as_array().unwrap().iter().map(|option| option.as_str().unwrap()),
        );
        let ending = run(&args, "");
        match (ending.status, case["must"].as_str().unwrap()) {
            (Some(0), "read" | "either") => {
                let boards = boards.as_array().unwrap().iter().map(|board| format!("{board}\n"));
                assert_eq!(ending.stdout, boards.collect::<String>(), "{path}");
            }
            (Some(1), "refuse" | "either") => {
                let has = |key: &str| case[key].as_str().map(|part| ending.stderr.contains(part));
                assert!(ending.stderr.contains(", line "), "{ending:?}");
                assert!(has("names") != Some(false) && has("never") != Some(true), "{ending:?}");
                let most = case["printed"].as_u64().unwrap_or(u64::MAX);
                assert!(ending.stdout.lines().count() as u64 <= most, "{ending:?}");
            }
            _ => panic!("{path}: {ending:?}"),
        }
    }
}
