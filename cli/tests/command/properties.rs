//! Seeded properties of the forms and readers.

use super::{forms, generator, harness};
use crate::*;
use rand::{RngExt, seq::IndexedRandom};
use support::{oracle, random};
use tilt2048_cli::form::Form;

#[test]
fn every_form_round_trips() {
    let mut rng = random::seeded(6);
    for (form, top) in [("grid", 30), ("json", 30), ("hex", 16), ("bits", 14)] {
        let grids: Vec<_> = (0..3000).map(|_| random::grid(&mut rng, top)).collect();
        // Tilted until nothing moves, so that the command's own tilt keeps each board as it is.
        let settle = |grid| (0..3).fold(grid, |grid, _| oracle::tilt(grid, 2, top + 1).0);
        let grids =
            grids.into_iter().map(settle).filter(|&g| oracle::tilt(g, 2, oracle::NO_CAP).0 == g);
        let json: String =
            grids.map(|grid| format!("{:?}\n", oracle::tiles(grid)).replace(' ', "")).collect();
        let written = run(&["left", "--to", form], &json).stdout;
        assert_prints(&["left", "--from", form, "--to", "json"], &written, &json);
        assert_prints(&["left", "--from", form], &written, &written);
    }
}

#[test]
fn a_stream_of_all_tile_sizes_matches_the_oracle() {
    let mut rng = random::seeded(7);
    let (mut input, mut expected) = (String::new(), String::new());
    for _ in 0..20_000 {
        let (grid, dir) = (random::grid(&mut rng, 30), rng.random_range(0..4));
        let name = ["up", "down", "left", "right"][dir];
        input += &format!("{{\"board\":{:?},\"dir\":\"{name}\"}}\n", oracle::tiles(grid));
        expected += &format!("{:?}\n", oracle::tiles(oracle::tilt(grid, dir, oracle::NO_CAP).0));
    }
    assert_prints(&[], input, &expected.replace(' ', ""));
}

#[test]
fn damaged_samples_never_panic_and_read_alike_in_pieces() {
    let samples = [forms::GRIDS, forms::JSONS, &["0x1012111022220000\n"]].concat();
    let mut rng = random::seeded(8);
    for _ in 0..20_000 {
        let mut input =
            samples.choose(&mut rng).unwrap().repeat(rng.random_range(1..3)).into_bytes();
        for _ in 0..rng.random_range(0..4) {
            let at = rng.random_range(0..input.len());
            match rng.random_range(0..4) {
                0 => input[at] = rng.random(),
                1 => input.insert(at, *b"[]{}\",;|/#\t\r\n .-e02".choose(&mut rng).unwrap()),
                2 => input.truncate(at + 1),
                _ => input.splice(at..at + 1, *b" ").for_each(drop),
            }
        }
        harness::check_any_input(&input, rng.random());
    }
}

#[test]
fn no_answer_depends_on_a_pause() {
    let input = format!("2 2 2 0\n4 4 4 4\n0 0 0 0\n\n{GRID}");
    for piece in 1..=input.len() {
        let (output, failure) =
            harness::run_in_pieces(input.as_bytes(), &harness::settings(None), piece);
        assert!(
            output.is_empty()
                && failure.is_some_and(|failure| failure.contains("3 and then 4 rows"))
        );
    }
}

/// Inputs that the fuzzer found, cut down, with the byte that chose their options.
#[test]
fn found_by_fuzzing() {
    // Deep brackets after a title made it JSON, but only if they had arrived with the title.
    harness::check_any_input(format!("[[title\n{GRID}[[[[[[[").as_bytes(), 36);
    // A form feed was white space to the recogniser but not to the parser.
    harness::check_any_input(b"[\n\x0C],\n0 ,||", 20);
}

#[test]
fn random_bytes_are_bad_input_and_no_crash() {
    let mut rng = random::seeded(9);
    for _ in 0..100 {
        let bytes: Vec<u8> = (0..rng.random_range(0..300)).map(|_| rng.random()).collect();
        let outcome = run(&["left"], &bytes);
        assert_eq!(outcome.status, Some(1), "{bytes:?} {outcome:?}");
    }
}

#[test]
fn a_broken_escape_sequence_reads_alike_however_it_is_cut() {
    harness::check_any_input(b"2 2 0 0\n0 0 0 0\n0 0 0 0\n4 4 0 \x1b[38;\t8\n", 4);
}

#[test]
fn strict_refuses_ordinary_words_between_and_inside_boards() {
    const WORDS: [&str; 12] = [
        "ERROR",
        "disk",
        "full",
        "board",
        "was",
        "lost",
        "retrying",
        "a",
        "I",
        "no",
        "id",
        "out of memory",
    ];
    let mut settings = harness::settings(None);
    settings.reading.strict = true;
    let mut rng = random::seeded(10);
    for _ in 0..5_000 {
        let separator = *[" ", "  ", ",", ";", "\t", " | "].choose(&mut rng).unwrap();
        let (width, has_borders) = (*[4, 16].choose(&mut rng).unwrap(), separator == " | ");
        let line = |fields: &[&str]| match has_borders {
            true => format!("| {} |\n", fields.join(separator)),
            false => format!("{}\n", fields.join(separator)),
        };
        let cells: Vec<&str> = GRID.split_whitespace().cycle().take(3 * 16).collect();
        let mut lines: Vec<String> = cells.chunks(width).map(line).collect();
        let read =
            |lines: &[String]| harness::run_in_pieces(lines.concat().as_bytes(), &settings, 99).1;
        assert_eq!(read(&lines), None);

        let count = *[1, 3, width, width, width, width + 1].choose(&mut rng).unwrap();
        let words: Vec<&str> = (0..count).map(|_| *WORDS.choose(&mut rng).unwrap()).collect();
        // Single letters, or one word repeated, look alike as a header's names do.
        if words
            .windows(4)
            .any(|four| four.iter().all(|word| word.len() == 1) || four == [four[0]; 4])
        {
            continue;
        }
        let indent = *["", "  "].choose(&mut rng).unwrap();
        lines.insert(rng.random_range(1..=lines.len()), format!("{indent}{}", line(&words)));
        assert!(read(&lines).is_some(), "{}", lines.concat());
    }
}

#[test]
fn a_board_that_is_damaged_in_every_row_is_never_skipped() {
    const TILES: [fn(u32) -> String; 7] = [
        |tile| tile.to_string(),
        |tile| format!("{tile}k"),
        |tile| format!("-{tile}"),
        |tile| format!("{tile}.5"),
        |tile| format!("*{tile}*"),
        |tile| (tile + 1).to_string(),
        |tile| char::from(b'a' + tile.ilog2() as u8).to_string(),
    ];
    const EMPTIES: [&str; 9] = ["0", ".", "x", "?", "-1", "nan", "False", "wall", "#N/A"];
    const FORMS: [[&str; 4]; 9] = [
        // Before the board, between cells, between rows, and after the board.
        ["", " ", "\n", "\n"],
        ["", ",", "\n", "\n"],
        ["", "\t", "\t", "\n"],
        ["| ", " | ", " |\n+---+\n| ", " |\n"],
        ["INFO board: ", " ", "\nINFO board: ", "\n"],
        ["Move 7: ", " ", " / ", "\n"],
        ["[[", " ", "]\n [", "]]\n"],
        ["state = [[", ", ", "], [", "]] score=4\n"],
        ["", " ", " # a row\n", " # the last row\n"],
    ];
    let mut rng = random::seeded(11);
    for _ in 0..20_000 {
        let [before, in_row, between, after] = *FORMS.choose(&mut rng).unwrap();
        let written = |grid, cell: &dyn Fn(u32) -> String| {
            let rows = oracle::tiles(grid).map(|row| row.map(cell).join(in_row));
            format!("{before}{}{after}", rows.join(between))
        };
        let (tile, empty) = (TILES.choose(&mut rng).unwrap(), *EMPTIES.choose(&mut rng).unwrap());
        let damage = |value| if value == 0 { empty.into() } else { tile(value) };
        let damaged = generator::game_board(&mut rng);
        let is_cell = |value: &u32| damage(*value) == value.to_string() || damage(*value) == ".";
        if oracle::tiles(damaged).iter().any(|row| row.iter().all(is_cell)) {
            continue;
        }
        let good: Vec<_> = (0..3).map(|_| generator::game_board(&mut rng)).collect();
        let mut boards: Vec<_> =
            good.iter().map(|&grid| written(grid, &|tile| tile.to_string())).collect();
        let at = rng.random_range(0..=good.len());
        boards.insert(at, written(damaged, &damage));
        let text = boards.join(*["", "\n", "Score: 120\n"].choose(&mut rng).unwrap());

        let mut settings = harness::settings(Some(Form::Json));
        settings.reading.from = Some(Form::Grid);
        let (output, failure) = harness::run_in_pieces(text.as_bytes(), &settings, 99);
        assert!(failure.is_some(), "{text}");
        assert_eq!(output, generator::tilted(&good[..at], 2), "{text}");
    }
}
