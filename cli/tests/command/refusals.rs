//! Input that must not be guessed at. Each message names the place, the cause and the way out.

use crate::*;

const REST: &str = "2 2 2 0\n4 4 4 4\n0 0 0 0\n";

#[track_caller]
fn refused(input: &str, parts: &[&str]) {
    assert_fails(&["left"], input, (1, ""), parts);
}

#[test]
fn a_mistyped_row_is_never_skipped_as_a_title() {
    for row in [
        "2 O 2 4",
        "O O O O",
        "2 O O O",
        "x x x x",
        "2 x y z",
        "2 oops 2 4",
        "2 O 2 4 # the top row",
        "2k 1k 4 2",
        "two 0 two 4",
        "2 0 2",
        "2 0 2 4 8",
        "2O24",
        "2048",
        "- - -",
        "-- - - -",
        "....",
        "2 0 2 4 / 2 2 O 0 / 4 4 4 4 / 0 0 0 0",
        "2 0 2 4x",
        "-2 0 2 4",
        "2.5 0 2 4",
        "2.0000000000000000001 0 2 4",
        "1e-999 0 2 4",
        "4294967296 0 2 4",
        "2,0,2,#N/A",
        "#REF!,0,2,4",
        "2,0,2,####",
        "2\t0\t2\t#NV",
        "2;0;2; #WERT!",
        "####\t0\t2\t4",
        "#N/A 0 2 4",
        "2,0,2,#",
        "2|0|2|#NV",
        "inf,,2,4",
        "n/a,0,2,4",
        "board 2 0 2 4 2 2 2 0 4 4 4 4 0 0 0 0",
        "|2|0|2|",
        "[2,0,2,]",
        "2,0;0,0;2,0;4,0",
        "2 0 2 4]",
        "| 2 | 8 |",
        "\x1b]2 0 2 4",
        "foo,,,,,2,,,,,,,,,,",
        "x x 2 x / x x x x / x x x x / x x 2 x",
        "a: 2 0 2 4 b: 2 0 2 4",
        "#2 0 2 4",
        "#[2,0,2,4]",
        "//2 0 2 4",
        "2 0 2 4 #2 2 2 0",
        "[2,0,2,4] #[2,2,2,0]",
        "\x1b[m1\x086 0 2 4",
        "\x1b[1\x08m2 0 2 4",
    ] {
        // Four good rows follow, so skipping the line would give a board.
        refused(&format!("{row}\n{GRID}"), &["standard input, line 1: "]);
        let between = format!("{GRID}{row}\n{GRID}");
        assert_fails(&["left"], &between, (1, GRID_LEFT), &["standard input, line 5: "]);
    }
}

#[test]
fn a_bad_byte_stays_after_a_colour() {
    for start in [&b"\x1b[m1\xFF6"[..], b"\x1b\xFF12", b"\x1b[m1\x7F6", b"\x1b[12\x1b[m8"] {
        assert_eq!(run(&["left"], [start, b" 0 2 4\n", REST.as_bytes()].concat()).status, Some(1));
    }
}

#[test]
fn a_box_of_five_rows_keeps_its_blank_one() {
    let rule = "+---+---+---+---+\n";
    for (row, inner) in
        [("| 2 | 4 | 8 | 2 |\n", rule), ("| 2 | 0 | 8 | 2 |\n", ""), ("| 2 |   | 8 | 2 |\n", rule)]
    {
        for at in 0..5 {
            let mut rows = [row; 5];
            rows[at] = "|   |   |   |   |\n";
            let five = format!("{rule}{}{rule}", rows.join(inner));
            assert_eq!(run(&["left"], &five).status, Some(1), "{five}");
        }
    }
}

#[test]
fn a_bad_cell_is_placed() {
    refused(
        "2 0 2 4\r\n\r\n2 O 2 0\r\n",
        &["line 3: row 2, cell 2: found \"O\", expected a power of two"],
    );
    refused("2 0 2 4 / 2 2 2 0 / 4 4 4 3 / 0 0 0 0", &["row 3, cell 4", "--exponents"]);
    refused(
        "[[2,0,2,4],\n[2,2,2,0],\n[4,1,4,4],\n[0,0,0,0]]",
        &["line 3: row 3, cell 2", "--exponents"],
    );
    refused(&JSON.replacen('4', "true", 1), &["row 1, cell 4: found \"true\""]);
    assert_fails(
        &["left", "--exponents", "1 2 3 64"],
        "",
        (1, ""),
        &["the BOARD argument", "drop --exponents"],
    );
}

#[test]
fn ragged_boards() {
    refused("2 0 2 / 4 2 2 2 0 / 4 4 4 4 / 0 0 0 0", &["uneven rows"]);
    refused("2 0 2; 4 2 2 2 0; 4 4 4 4; 0 0 0 0", &["found \"2 0 2\""]);
    refused("[[2 0 2] [4 2 2 2 0] [4 4 4 4] [0 0 0 0]]", &["found 3 cells"]);
    refused("[[2,0,2],[4,2,2,2,0],[4,4,4,4],[0,0,0,0]]", &["row 1: found \"[2,0,2]\""]);
    refused("[[2,0,2,4],[2,2,2,0],[4,4,4,4]]", &["found 3 rows"]);
    refused(&format!("2 0 2 4 / 0 0 0 0 / 0 0 0 0\n{GRID}"), &["found 12 cells"]);
    refused(&format!("{REST}{}", GRIDS_ON_A_LINE), &["line 1: this board has 3 rows"]);
    refused(&",2,0,2,\n".repeat(4), &["cells or margins"]);
    refused(&format!(",2,,2,4\n{REST}"), &["cells or margins"]);
}

const GRIDS_ON_A_LINE: &str = "2 0 2 4 2 2 2 0 4 4 4 4 0 0 0 0";

#[test]
fn rows_are_not_borrowed_across_a_gap() {
    refused(&format!("row1: 2 0 2 4\n{GRID}"), &["line 1", "unlike the four below"]);
    refused(&format!("{REST}\n{GRID}"), &["line 1", "with 3 and then 4 rows"]);
    refused(
        &format!("2 2 2 2\n2 2 2 2\n\n{GRID}\n2 2 2 2\n2 2 2 2\n"),
        &["with 2 and then 4 rows"],
    );
    refused(&format!("{REST}\n{GRID}2 2 2 2\n"), &["line 1", "a row may be missing or extra"]);
    assert_fails(
        &["left"],
        &format!("{GRID}2 2 2 2\n\n{REST}"),
        (1, GRID_LEFT),
        &["line 5", "missing or extra"],
    );
}

#[test]
fn where_two_readings_fit_the_line_and_the_cure_are_named() {
    let spaced = ",,,\n2,,2,4\n2,2,2,\n4,4,4,4\n2,,,\n".repeat(4);
    refused(&spaced, &["line 1: ", "empty row or only spacing", "write 0"]);
    let numbers =
        "0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15\n".to_owned() + &GRIDS_ON_A_LINE.replace(' ', ",");
    assert_fails(
        &["left", "--exponents"],
        &numbers,
        (1, ""),
        &["line 1: ", "a header or exponents"],
    );
    refused("0,2,2,4,,,,,,,,,,,,,\n", &["may be an index", "--columns"]);
    refused(&format!("hello\n{REST}"), &["line 2: ", "3 rows"]);
}

#[test]
fn messages_name_the_real_cause() {
    assert_fails(&["left"], &format!("{GRID}2\n"), (1, GRID_LEFT), &["line 5: ", "--skip"]);
    refused(include_str!("inputs/saved-state.json"), &["saved state", "jq -c '.grid.cells"]);
    refused(include_str!("inputs/csv-extra-columns.csv"), &["line 2: ", "1-16 or 19-34"]);
    refused(
        &format!("7,{}", GRIDS_ON_A_LINE.replace(' ', ",")),
        &["found \"7\"", "--columns 2-17"],
    );
    refused("2 0 2 4\n2 2 2 0\nSome text\n4 4 4 4\n0 0 0 0\n", &["2 rows", "line 3 is no row"]);
    refused("[2 0 2\n4 2 2 2 0\n4 4 4 4\n0 0 0 0]", &["uneven rows"]);
    assert_fails(&["left", "--columns", "2-17"], "id,2,0,2,4\n", (1, ""), &["the options need 17"]);
    for name in ["boards.txt", "../LICENSE-MIT"] {
        assert_fails(&["left", name], "", (1, ""), &["a file's name", "--input"]);
        assert_fails(&[name], "", (2, ""), &["a file's name", "--input"]);
    }
}

#[test]
fn a_hint_is_true() {
    let message = |input: &str| run(&["left"], input).stderr;
    let cells = GRIDS_ON_A_LINE.replace(' ', ",");
    let both = message(&format!("{cells},2\n"));
    assert!(both.contains("--columns FIRST-LAST: the cells could be 1-16 or 2-17"), "{both}");
    assert!(message(&format!("{cells},3\n")).contains("add --columns 1-16\n"));
    assert!(!message(&format!("3,{},3,3\n", &cells[2..])).contains("add --columns"));
    refused(&format!("game,a,b,c,d\n{}", "2,2,4,,\n".repeat(4)), &["line 2: ", "--columns 2-5"]);
    let record = format!("{{\"n\": 1, \"my state\": {{\"grid\": {JSON}}}}}");
    refused(&record, &["missing field", "jq -c '.board = .\"my state\".grid'"]);
}

#[test]
fn double_spacing_hides_no_missing_row() {
    let spaced = |rows: &str| rows.replace('\n', "\n\n");
    refused(
        &format!("{}\n{}", spaced(REST), spaced(&format!("{GRID}2 2 2 2\n"))),
        &["3 and then 5"],
    );
    refused(&format!("{REST}# next\n{GRID}2 2 2 2\n"), &["3 and then 5"]);
}

#[test]
fn input_that_ends_too_soon() {
    for nothing in ["", "\n\n", "# only this\n", "A title\n", "[]"] {
        refused(nothing, &["no board in the input"]);
    }
    refused("2 0 2 4\n", &["this board has 1 row"]);
    refused("[2,0,2,4]\n", &["this board has 1 row"]);
    refused("[[2,0,2,4],[2,2,2,0],[4,4,4,4],[0,0,0,2", &["the input ends inside"]);
    refused("[[2 0 2 4]\n[2 2 2 0]\n[4 4 4 4]\n[0 0 0 2", &["the input ends inside"]);
    assert_fails(
        &["left"],
        &format!("[{JSON},"),
        (1, JSON_LEFT),
        &["list from line 1 is still open"],
    );
    assert_fails(
        &["left"],
        &format!("{GRID}\n{REST}"),
        (1, GRID_LEFT),
        &["line 6: this board has 3 rows"],
    );
}

#[test]
fn a_last_line_whose_shape_shows_a_cut() {
    let boxed = "| 2 | 0 | 2 | 4 |\n| 2 | 2 | 2 | 0 |\n| 4 | 4 | 4 | 4 |\n| 0 | 0 | 0 | 0 |";
    let commas = GRID.trim().replace(' ', ",");
    let literal = "[[2 0 2 4]\n [2 2 2 0]\n [4 4 4 4]\n [0 0 0 0]]";
    for whole in [boxed, &commas, literal] {
        assert_prints(&["left"], whole, GRID_LEFT);
        refused(&whole[..whole.len() - 1], &["line 4: the input ends inside"]);
    }
    let (args, word) = (["left", "--from", "bits"], "0x0000000000000011\n");
    let tilted = "0x0000000000000002\n";
    assert_fails(&args, &format!("{word}0x000"), (1, tilted), &["line 2: the input ends inside"]);
    for whole in [format!("{word}{}", word.trim()), format!("{word}11\n"), "11\n11".into()] {
        assert_prints(&args, whole, &tilted.repeat(2));
    }
}

#[test]
fn no_false_board_is_printed_before_an_error() {
    for stray in ["rewards: 4 0 8 8\n", "[4, 0, 8, 8]\n", "rewards [4, 0, 8, 8]\n", "4 0 8 8\n\n"] {
        for boards in [GRID.into(), GRID.repeat(3), format!("{GRID}\n{GRID}")] {
            let input = format!("{GRID}{stray}{boards}");
            assert_fails(&["left"], &input, (1, GRID_LEFT), &["line 5: "]);
        }
    }
    refused(&format!("Game 1\n[{}]", "[2 0 2 4]\n".repeat(5)), &["5 rows"]);
}

#[test]
fn bad_json_after_good() {
    for (bad, part) in [
        ("[[2,0,2,4] [2]]", "invalid JSON"),
        (&JSON.replacen("2", "02", 1), "invalid JSON"),
        (&JSON.replacen("2", "2 2", 1), "invalid JSON"),
        ("hello", "expected a JSON board"),
        ("[2,0,2,4]", "found 4 cells"),
        ("{\"dir\": \"left\"}", "missing field `board`"),
        (&format!("{{\"board\": {}, \"dir\": 2}}", JSON.trim()), "dir: found \"2\""),
        (&format!("{{\"board\": {}, \"dir\": \"west\"}}", JSON.trim()), "dir: found \"west\""),
        (
            &format!("{{\"board\": {}, \"dir\": \"up\"}}", JSON.trim()),
            "says up but DIRECTION is left",
        ),
    ] {
        assert_fails(
            &["left"],
            &format!("{JSON}{bad}\n{JSON}"),
            (1, JSON_LEFT),
            &["line 2: ", part],
        );
    }
    assert_fails(&["left"], &format!("[{JSON}{JSON}]"), (1, JSON_LEFT), &["expected a comma"]);
    assert_fails(&[], &format!("{{\"board\": {JSON}}}"), (1, ""), &["no direction"]);
}

#[test]
fn a_hexadecimal_word_needs_its_form() {
    let readings = [
        "--from hex reads it as 2 0 2 4 / 2 2 2 0 / 4 4 4 4 / 0 0 0 0",
        "--from bits reads it as 0 0 0 0 / 4 4 4 4 / 0 2 2 2 / 4 2 0 2",
    ];
    refused("1012111022220000", &readings);
    refused("0x1012111022220000\n", &readings);
    for word in
        ["ffffaaaabbbbcccc", "0000000000000002", "0000000000000000", "0x21", "gh00000000000000"]
    {
        refused(&format!("{word}\n{GRID}"), &["hexadecimal word", "--from "]);
    }
    for (form, word, part) in [
        ("hex", "101211102222000", "found 15 digits"),
        ("hex", "10121110222200i0", "digit 15: found 'i'"),
        ("bits", "g000000000000000", "digit 1: found 'g'"),
        ("bits", "10000000000000000", "found 17 digits"),
        ("bits", "12 34", "digit 3: found ' '"),
    ] {
        assert_fails(&["left", "--from", form, word], "", (1, ""), &[part]);
    }
}

#[test]
fn results_that_do_not_fit() {
    let first = "0x0000000000000002\n";
    assert_fails(
        &["left", "--from", "bits"],
        "11\nff0\n",
        (1, first),
        &["line 2: row 1, cell 1", "65536", "--to grid", "--to hex", "--capped"],
    );
    assert_fails(&["left", "--from", "hex", "hh00000000000000"], "", (1, ""), &["262144"]);
    assert_fails(&["left", "--to", "hex", "2 0 2 4"], "", (1, ""), &["single row"]);
    assert_fails(&["up", "2 0 2 4"], "", (1, ""), &["only left or right"]);
    let top = JSON.replace("[4,4,4,4]", "[0,2147483648,0,2147483648]");
    let input = JSON.repeat(100) + &top + JSON;
    assert_fails(
        &["left"],
        &input,
        (1, &JSON_LEFT.repeat(100)),
        &["line 101: row 3, cell 2: overflow"],
    );
}

#[test]
fn limits() {
    let filler = |text: &str| text.repeat((1 << 20) / text.len() + 100);
    for endless in [
        filler("2 "),
        filler("title\n"),
        format!("2 0 2 4\n{}", filler("\n")),
        format!("[[{}", filler(" ")),
    ] {
        refused(&endless, &["line 1: over 1 MiB"]);
    }
    refused(&"[".repeat(9), &["nested over 8 deep"]);
    let nested =
        |depth| format!("{{\"board\": {JSON}, \"x\": {}{}}}", "[".repeat(depth), "]".repeat(depth));
    refused(&nested(8), &["nested over 8 deep"]);
    assert_prints(&["left"], nested(7), JSON_LEFT);
    assert_prints(&["left"], filler("# comment\n") + GRID + &filler("\n"), GRID_LEFT);
}

#[test]
fn bad_usage() {
    for args in [
        &["sideways", "2 0 2 4"][..],
        &["left", "--bogus"],
        &["left", "--to", "xml"],
        &["left", "--skip", "("],
        &["left", "--columns", "2-16"],
        &["left", "--columns", "0-15"],
        &["left", "--columns", "1-16", "--from", "json"],
        &["left", "2 0 2 4", "--input", "file"],
        &["left", "2", "0", "2", "4"],
        &[],
    ] {
        assert_fails(args, GRID, (2, ""), &["error: "]);
    }
}

#[test]
fn control_characters_are_escaped() {
    let evil = "\x1b[2J\u{9b}\x07\u{202E}\nforged";
    for outcome in [
        run(&["left"], format!("2 0 2 {evil}")),
        run(&["left", "--from", "hex"], evil),
        run(&["left", "--from", "json"], evil),
        run(&[evil], ""),
        run(&["left", "--to", evil], ""),
        run(&["left", "--input", evil], ""),
        run(&["left", "--skip", evil], ""),
        run(&["left", &format!("--{evil}")], ""),
        run(&["left", "2 0 2 4", evil], ""),
    ] {
        assert!(outcome.stderr.starts_with("error: "), "{outcome:?}");
        assert!(!outcome.stderr.contains(|c: char| c.is_control() && c != '\n'), "{outcome:?}");
        assert!(!outcome.stderr.contains('\u{202E}'), "{outcome:?}");
        assert!(!outcome.stderr.contains("\nforged"), "{outcome:?}");
    }
    let long = "(x".repeat(5000);
    for option in ["--to", "--input", "--skip", "--dir-names", "--columns", "2 0 2 4"] {
        assert!(run(&["left", option, &long], "").stderr.len() < 600, "{option}");
    }
}
