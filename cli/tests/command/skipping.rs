//! What may be skipped between boards, what may not, and what `--strict` takes.

use super::forms;
use crate::*;

const CELLS: &str = "2,0,2,4,2,2,2,0,4,4,4,4,0,0,0,0\n";

#[track_caller]
fn is_refused_after_a_board(text: &str, parts: &[&str]) {
    assert_fails(&["left"], &format!("{GRID}{text}"), (1, GRID_LEFT), parts);
}

#[test]
fn text_that_is_shaped_like_a_board() {
    for (text, word) in [
        ("x 2k 1k 4\nx 8k 4k 2\nx 16k 1k 0\nx 32k 2k 4\n", "x"),
        ("1k 2k 4k 8k\n---\n2k 4k 8k 1k\n\n1k 2k 4k 8k\n2k 4k 8k 1k\n", "1k"),
        (&"wall 2k 4k 8k\n".repeat(4), "wall"),
        (&"Row 1: 0 1 1 0\n".repeat(4), "1"),
        (&"Row 1: 1 0 3 5\n".repeat(4), "1"),
        (&"Row 1: -1 2 4 8\n".repeat(4), "-1"),
        (&"INFO [2, nan, nan, 4]\n".repeat(4), "nan"),
        ("Move 2: [2. nan nan 4. nan 2. nan inf 4. nan\n inf nan nan 2. nan 8.]\n", "nan"),
        ("Move 2: 2 x y 4 / x 2 y 2 / 4 x y x / y 2 x 8\n", "x"),
    ] {
        is_refused_after_a_board(text, &[&format!("found {word:?}")]);
    }
    is_refused_after_a_board("a b c d\ne f g h\ni j k l\nm n o p\n", &["5 | a b c d"]);
    let lost = "[[2,nan,nan,4],[nan,2,nan,2],[4,nan,nan,nan],[nan,2,nan,8]]";
    for line in [format!("{} -> {lost}", JSON.trim()), format!("{lost} => {JSON}")] {
        assert_eq!(run(&["left", "--from", "grid"], &line).status, Some(1), "{line}");
        assert_eq!(run(&["left"], &line).status, Some(1), "{line}");
    }
    let markdown = format!("```\n{JSON}```\n{}", "x 2k 1k 4\n".repeat(4));
    assert_fails(&["left"], &markdown, (1, JSON_LEFT), &["line 4: ", "x 2k 1k 4"]);
}

#[test]
fn a_row_that_was_cut_short() {
    let args = ["left", "--to", "json"];
    let labelled = format!("Move 1: {CELLS}");
    for cut in ["Move 2: 2", "Move 2: 2,0\n", "Move 2: 2,0,10", "Move 2: 2,0,2\n\n"] {
        assert_fails(&args, &format!("{labelled}{cut}"), (1, JSON_LEFT), &["line 2: "]);
    }
    assert_fails(
        &args,
        &format!("{labelled}Move 2: 2,0\n{labelled}"),
        (1, JSON_LEFT),
        &["line 2: "],
    );
    assert_prints(&args, format!("{labelled}Move 1: left\nScore: 4"), JSON_LEFT);

    let args = ["left", "--to", "json", "--columns", "2-17"];
    for cut in ["bob,2,0\n", "bob,2"] {
        assert_fails(&args, &format!("alice,{CELLS}{cut}"), (1, JSON_LEFT), &["line 2: "]);
    }
    assert_prints(&args, format!("alice,{CELLS}Total,2\n"), JSON_LEFT);
}

#[test]
fn a_lone_title_or_total_in_a_table() {
    let args = ["left", "--to", "json"];
    let padded = format!("Score,2048{}\n", ",".repeat(14));
    for (table, line) in [
        (CELLS, "Total,2\n"),
        (CELLS, "Games,2,Moves,16\n"),
        (CELLS, &padded),
        (&GRID.replace(' ', ","), "Score,2048,Best,4096\n"),
        ("2,,2,4\n2,2,2,\n4,4,4,4\n,,,\n", "Score,2048,,\n"),
    ] {
        assert_prints(&args, format!("{line}{table}{line}{table}{line}"), &JSON_LEFT.repeat(2));
    }
    // Where blanks are cells, the same line is a board with one bad cell.
    assert_fails(&args, &format!("{padded}{}", CELLS.replace('0', "")), (1, ""), &["\"Score\""]);
}

#[test]
fn boards_side_by_side() {
    for gap in [" -> ", " → ", "   ", "\t", " | ", " becomes "] {
        let lines = format!("[2,0,2,4]{gap}[4,4,0,0]\n").repeat(4);
        assert_fails(&["left"], &lines, (1, ""), &["line 1: ", "side by side"]);
    }
    for between in ["", "\n", "-------\n"] {
        let lines = format!("2 0 2 4 / 4 4 0 0\n{between}").repeat(4);
        assert_fails(&["left"], &lines, (1, ""), &["side by side"]);
    }
    is_refused_after_a_board("[2,0,2,4] -> [4,4,0,0] -> [8,0,0,0] -> [8,0,0,0]", &["side by side"]);
    let halves = "[2,0,2,4] [2,2,2,0]\n[4,4,4,4] [0,0,0,0]\n";
    assert_prints(&["left", "--to", "json"], format!("{halves}\n{halves}"), &JSON_LEFT.repeat(2));
}

#[test]
fn labels_that_name_columns_or_directions() {
    let labelled = |labels: [&str; 4], end: &str| -> String {
        let line = |(label, row): (&&str, &str)| format!("{label}: [{row}]{end}");
        labels.iter().zip(GRID.lines()).map(line).collect()
    };
    for end in ["\n", " "] {
        is_refused_after_a_board(
            &labelled(["col 0", "col 1", "col 2", "col 3"], end),
            &["columns"],
        );
        is_refused_after_a_board(&labelled(["UP", "DOWN", "LEFT", "RIGHT"], end), &["directions"]);
        for rows in [["a", "b", "c", "d"], ["r0", "r1", "r2", "r3"], ["after left"; 4]] {
            assert_prints(&["left"], labelled(rows, end), GRID_LEFT);
        }
    }
}

#[test]
fn a_dir_outside_json_is_never_ignored() {
    let board = JSON.trim();
    for record in [
        "{'board': BOARD, 'dir': 'DIR'}",
        "{'dir': 'DIR', 'board': BOARD}",
        "{board: BOARD, dir: \"DIR\"}",
        "Move(board=BOARD, dir='DIR')",
        "dir: DIR\nboard: BOARD\n",
        "{'board': BOARD,\n 'dir': 'DIR'}",
    ] {
        let record = record.replace("BOARD", board);
        let ending = run(&["left"], record.replace("DIR", "up"));
        assert!(ending.status == Some(1) && ending.stderr.contains("dir \"up\""), "{ending:?}");
        assert_prints(&["left"], record.replace("DIR", "left"), GRID_LEFT);
    }
    for dir in ["'ArrowUp'", "'w'", "None", "2"] {
        let record = format!("{{'board': {board}, 'dir': {dir}}}");
        assert_fails(&["left"], &record, (1, ""), &["line 1: found dir"]);
    }
}

#[test]
fn escapes_that_move_the_cursor() {
    for escape in
        ["\x1b[4A", "\x1b[1;1f", "\x1b7\x1b8", "\x1b]0;title\x07", "\x1b]0;t\x1b\\", "\x1b[m\x0f"]
    {
        let screens = format!("{escape}{GRID}{escape}{GRID}");
        assert_prints(&["left", "--to", "json"], screens, &JSON_LEFT.repeat(2));
    }
}

#[test]
fn strict_takes_boards_blank_lines_rules_comments_and_a_header() {
    for grid in [
        format!("# a comment\n\n{GRID}-------\n// another\n"),
        format!("a,b,c,d\n{}", GRID.replace(' ', ",")),
        "| a | b | c | d |\n|-|-|-|-|\n|2|0|2|4|\n|2|2|2|0|\n|4|4|4|4|\n|0|0|0|0|\n".into(),
        "   0  1  2  3\n0  2  0  2  4\n1  2  2  2  0\n2  4  4  4  4\n3  0  0  0  0\n".into(),
        "array([[2, 0, 2, 4], [2, 2, 2, 0], [4, 4, 4, 4], [0, 0, 0, 0]], dtype=int32) # a".into(),
    ] {
        assert_prints(&["left", "--strict"], grid, GRID_LEFT);
    }
    assert_prints(&["left", "--strict"], format!("# a\n{} // b\n", JSON.trim()), JSON_LEFT);
}

#[test]
fn strict_skips_no_text() {
    let is_comment = |title: &&&str| title.starts_with(['#', '/']);
    // These may be the header of the rows below them.
    let fits_the_rows =
        |title: &&&str| ["w x y z", "0,1,2,3", "|a|b|c|d|\n|-|-|-|-|"].contains(title);
    for title in forms::TITLES.iter().filter(|title| !is_comment(title) && !fits_the_rows(title)) {
        let ending = run(&["left", "--strict"], format!("{title}\n{GRID}"));
        assert_eq!((ending.status, ending.stdout.as_str()), (Some(1), ""), "{title}");
    }
    let board = JSON.trim();
    for (from, text) in [
        ("grid", format!("board = {board}")),
        ("grid", format!("{board} score=4")),
        ("grid", format!("{board} and more")),
        ("grid", format!("```\n{GRID}```\n")),
        ("grid", format!("{GRID}w x y z\n")),
        ("json", format!("{board} -> left")),
        ("json", format!("```\n{board}\n```\n")),
        ("hex", "```\n1012111022220000\n```\n".into()),
    ] {
        assert_eq!(run(&["left", "--from", from], &text).status, Some(0), "{text}");
        let ending = run(&["left", "--from", from, "--strict"], &text);
        assert!(ending.status == Some(1) && ending.stderr.contains("--strict takes"), "{ending:?}");
    }
}

#[test]
fn a_dir_contradicts_only_as_a_direction_or_a_number() {
    let log = |value| format!("{GRID}config: {{'seed': 7, 'dir': {value}}}\n");
    for folder in
        ["'runs/up'", "'warm-up'", "'2048-runs'", "'./1'", r"'C:\up'", "''", "None", "Dir.LEFT"]
    {
        assert_prints(&["left"], log(folder), GRID_LEFT);
    }
    for other in [
        "'Up'",
        "'U'",
        "2",
        "-1",
        "0.0",
        "np.int64(2)",
        "Dir.UP",
        "<Dir.UP: 0>",
        "Dir('up')",
        "'runs', 'last': {'dir': 'up'}",
    ] {
        assert_fails(&["left"], &log(other), (1, GRID_LEFT), &["line 5: found dir"]);
    }
}

#[test]
fn each_part_of_the_rule_for_text() {
    let args = ["left", "--to", "json"];
    for text in [
        "Score: 120\n",
        "12:\n",
        "Visits: 120 33 5 9\nProbs: 0.5 0.1 0.2 0.2\n",
        "score 4 best 8\nscore 8 best 8\nscore 16 best 16\n",
        "waiting - - -\n",
    ] {
        assert_prints(&args, format!("{text}{GRID}{text}{GRID}{text}"), &JSON_LEFT.repeat(2));
    }
    for (text, why) in [
        (&*"conv torch.Size([64, 17, 3, 3])\n".repeat(3), "room for a board"),
        ("Spawn at 2 0 2\n", "three cells in a row"),
        ("12:00:01\n", "no word"),
        ("> w\n", "no word"),
        ("NA\n", "found 1 cell"),
    ] {
        let (input, first) = (format!("{GRID}{text}{GRID}"), text.lines().next().unwrap());
        let parts = ["line 5: ", first, why, "--skip"];
        assert_fails(&args, &input, (1, JSON_LEFT), &parts);
        let skip = ["--skip", "^never$", "--skip", &regex::escape(first)];
        assert_prints(&[&args[..], &skip].concat(), input, &JSON_LEFT.repeat(2));
    }
}

#[test]
fn a_comment_means_the_same_in_every_form() {
    let word = "1012111022220000";
    let line = GRID.trim().replace('\n', " / ");
    for (from, board) in
        [("grid", &*line), ("grid", JSON.trim()), ("json", JSON.trim()), ("hex", word)]
    {
        let args = ["left", "--to", "json", "--strict", "--from", from];
        for mark in ["#", "//"] {
            let input =
                format!("{mark}Games\n{mark} {board}\n{board} {mark}note\n{board} {mark} {word}\n");
            assert_prints(&args, input, &JSON_LEFT.repeat(2));
            assert_fails(
                &args,
                &format!("{board}\n{mark}{board}\n"),
                (1, JSON_LEFT),
                &["line 2: "],
            );
        }
    }
}

#[test]
fn skip_makes_text_of_any_line_in_any_form() {
    let args = ["left", "--to", "json", "--skip", "^ ?[0-9]$|meta"];
    for (from, board) in [(None, GRID), (None, JSON), (Some("--from=hex"), "1012111022220000\n")] {
        let input = format!("2\n{board}{{\"meta\": 1}}\r\n 3\n{board}0");
        let args: Vec<&str> = args.into_iter().chain(from).chain(["--strict"]).collect();
        assert_prints(&args, input, &JSON_LEFT.repeat(2));
    }
    let inside = GRID.replacen('\n', "\n7\n", 1);
    assert_fails(&args, &inside, (1, ""), &["line 1: this board has 1 row"]);
}

#[test]
fn strict_reads_the_headers_of_joined_files() {
    let (rows, args) = (GRID.replace(' ', ","), ["left", "--strict", "--to", "json"]);
    let (own, alike) = ("first,second,third,last\n", "col0,col1,col2,col3\n");
    let ruled = "one,two,three,far\n-----------\n";
    for headers in [[own, own, own], [own, alike, own], ["", "0,1,2,3\n", alike], [own, ruled, own]]
    {
        let joined = headers.map(|header| format!("{header}{rows}")).concat();
        assert_prints(&args, joined, &JSON_LEFT.repeat(3));
    }
    for text in [own, "E,0.5,0.25,0.1\n", "one,two,three,far\n\n-----------\n"] {
        assert_fails(&args, &format!("{alike}{rows}{text}{rows}"), (1, JSON_LEFT), &["line 6: "]);
    }
}
