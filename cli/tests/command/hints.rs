//! A refusal names the true cause, and gives only advice that works.

use crate::*;

const CELLS: &str = "2 0 2 4 2 2 2 0 4 4 4 4 0 0 0 0";

#[track_caller]
fn message(input: &str) -> String {
    let ending = run(&["left"], input);
    assert_eq!(ending.status, Some(1), "{input}");
    ending.stderr
}

#[test]
fn the_first_thing_that_is_no_cell_is_quoted() {
    for (input, word) in [
        ("2 & 0 & 2 & 8 \\\\\n", "&"),
        ("<td>2</td> 0 2 4 8\n", "<td>2<"),
        ("12:00:01 INFO 2 0 2 4\n", "12:00:01"),
        ("Row 1: 2 0 2 4 and so on\n", "and"),
        ("2 O 2 4 # the top row\n", "O"),
        ("[2, 0, \"x\", 4, 8]", "x"),
    ] {
        let message = message(input);
        assert!(message.contains(&format!("found {word:?}")), "{message}");
        assert!(!message.contains(" cells, ") && !message.contains("none is open"), "{message}");
    }
}

#[test]
fn other_sizes_are_told_that_boards_are_4x4() {
    for size in [3, 5, 6] {
        let row = vec!["2"; size];
        let matrix = format!("{:?}", vec![vec![2; size]; size]);
        for input in [
            format!("{}\n", row.join(" ")).repeat(size),
            format!("{}\n", row.join(",")).repeat(size),
            vec!["2"; size * size].join(" "),
            matrix.replace(',', ""),
            matrix,
        ] {
            let message = message(&input);
            assert!(message.contains("4x4") && !message.contains("--columns"), "{message}");
        }
    }
}

/// The option that the help gives to paste, with its value.
fn advised(message: &str) -> Vec<&str> {
    let [_cause, _line, help] = message.lines().collect::<Vec<_>>()[..] else {
        panic!("{message}")
    };
    match help.strip_prefix("help: ").unwrap().split_once("add ") {
        Some((_, options)) if options.starts_with("--skip") => {
            let quoted = &options["--skip ".len()..];
            let pattern = &quoted[1..quoted.len() - 1];
            assert!(!pattern.contains(['\'', '"', '`', '!', '%']), "{message}");
            vec!["--skip", pattern]
        }
        Some((_, options)) if !options.contains("FIRST-LAST") => options.split(' ').collect(),
        _ => vec![],
    }
}

/// One round of help reads `count` copies of the usual board.
#[track_caller]
fn assert_one_round(input: &str, option: &str, count: usize) {
    let message = message(input);
    let advised = advised(&message);
    assert_eq!(advised.first(), Some(&option), "{message}");
    let tilted = match advised.contains(&"--exponents") {
        true => "[[2,2,0,0],[2,1,0,0],[3,3,0,0],[0,0,0,0]]\n",
        false => JSON_LEFT,
    };
    assert_prints(
        &[&["left", "--to", "json"], &advised[..]].concat(),
        input,
        &tilted.repeat(count),
    );
}

#[test]
fn one_skip_reads_a_file_with_one_kind_of_odd_line() {
    for [first, like] in [
        ["120", "7"],
        ["12:00:01", "9:59:30"],
        ["> w", "> a"],
        ["0.25", "-1e-05"],
        ["Visits: 120 0 0 0", "Visits:  3 12  0  5"],
        ["rewards: 4 0 8 8", "rewards: 0 0 0 12"],
        ["Spawn 2 0 4 left", "Spawn 4 3 1 up"],
        ["q [ 0.  0.  2. -1.5]", "q [12.5  0.  2.  0.]"],
        ["it's $HOME `id` \"100%\"! \\ 2 2 2", "it's $HOME `id` \"5%\"! \\ 4 0 8"],
        ["[1, 0, 0, 0]", "[0, 0, 0, 1]"],
    ] {
        for board in [GRID, &GRID.replace(' ', ","), JSON] {
            let input = format!("{board}{first}\n{board}{like}\n{board}");
            assert_one_round(&input, "--skip", 3);
        }
    }
    let shapes =
        "conv1.weight torch.Size([64, 17, 3, 3])\nconv2.weight torch.Size([9, 64, 3, 3])\n";
    assert_one_round(&format!("{}{GRID}", shapes.repeat(2)), "--skip", 1);
    // Far beyond the start of the input, on which the advice is tried.
    assert_one_round(&format!("{}120\n{GRID}", GRID.repeat(20_000)), "--skip", 20_001);
}

#[test]
fn a_line_that_looks_like_a_board_gets_the_option_that_reads_it() {
    let exponents = |text: &str| text.replace('2', "1").replace('4', "2");
    let (commas, names) = (CELLS.replace(' ', ","), (0..16).map(|at| format!("c{at},")));
    let header = format!("step,{}move\n", names.collect::<String>());
    for (input, option, count) in [
        (format!("alice {CELLS}"), "--columns", 1),
        (format!("0 0 {CELLS} Left [0]\n1 28 {CELLS} Down [0]\n"), "--columns", 2),
        (format!("[{commas}, 'a']\n").repeat(2), "--columns", 2),
        (format!("{header}0,{commas},2\n"), "--columns", 1),
        (format!("{header}0,{},2\n", exponents(&commas)), "--exponents", 1),
        (GRID.lines().map(|row| format!("INFO {row}\n")).collect(), "--columns", 1),
        (exponents(GRID), "--exponents", 1),
        (exponents(JSON), "--exponents", 1),
        (format!("{JSON}#2: {JSON}"), "--from", 2),
    ] {
        assert_one_round(&input, option, count);
    }
}

#[test]
fn no_advice_loses_a_board_or_makes_a_false_one() {
    let damaged = |word| format!("Move 2: {}\n", CELLS.replace('0', word));
    for input in [
        format!("{CELLS} 2 2 2 2 2 N/A"),
        CELLS.replacen('4', "3", 1).replace('4', "64"),
        format!("Move 1: {CELLS}\n{}", damaged("nan")),
        format!("{}{GRID}", GRID.replacen('4', "oops", 1)),
        format!("{}{}", GRID.replacen('4', "3", 1), GRID.replace('4', "64")),
        "2,,x,4\n2,2,2,\n4,4,4,4\n2,,,\n,,,\n".into(),
        "a,b,c,d\n2,,2,4\n#N/A,2,2,\n4,4,4,4\n,,,128\n".into(),
        format!("turn,gain,loss,bonus,lives\n{}", "1,0,0,0,0\n".repeat(4)),
    ] {
        let message = message(&input);
        assert_eq!(advised(&message), [""; 0], "{message}");
    }
}

#[test]
fn one_bad_cell_is_named_wherever_it_stands() {
    let names: Vec<String> = (0..16).map(|at| format!("c{at}")).collect();
    let (sixteen, four) = (names.join(",") + "\n", names[..4].join(",") + "\n");
    let forms = [
        (String::new(), "C C C C\n".repeat(4)),
        (String::new(), "Row 1: C C C C\n".repeat(4)),
        (String::new(), "| C | C | C | C |\n+---+---+\n".repeat(4)),
        (four, "C,C,C,C\n".repeat(4)),
        (sixteen, ["C"; 16].join(",") + "\n"),
        (String::new(), ["C C C C"; 4].join(" / ") + "\n"),
        ("Game 1\n".into(), format!("[{}]\n", ["[C C C C]"; 4].join("\n "))),
        ("Game 1\n".into(), format!("Move 1: [{}]\n", ["[C, C, C, C]"; 4].join(", "))),
    ];
    for (header, form) in forms {
        let board = |bad: usize, word: &str| {
            let cells =
                CELLS.split(' ').enumerate().map(|(at, cell)| if at == bad { word } else { cell });
            cells.fold(form.clone(), |text, cell| text.replacen('C', cell, 1))
        };
        for (at, word) in (0..16).flat_map(|at| ["oops", "3", "O"].map(|word| (at, word))) {
            let place = format!("row {}, cell {}: found {word:?}", at / 4 + 1, at % 4 + 1);
            let (good, bad) = (board(16, ""), board(at, word));
            let args = ["left", "--to", "json"];
            assert_fails(&args, &format!("{header}{bad}{good}"), (1, ""), &[&place]);
            assert_fails(&args, &format!("{header}{good}{bad}{good}"), (1, JSON_LEFT), &[&place]);
        }
    }
}

#[test]
fn the_jq_line_for_a_list_of_records_takes_each() {
    let record = format!("{{\"state\": {}}}", JSON.trim());
    assert!(message(&format!("[{record}]")).contains("jq -c '.[] | .board = .state'"));
    assert!(message(&record).contains("jq -c '.board = .state'"));
}

#[test]
fn from_grid_is_advised_only_where_it_reads_the_line() {
    let after_json = |line: &str| message(&format!("{JSON}{line}\n"));
    assert!(after_json(&JSON.replace('0', "None")).contains("--from grid"));
    assert!(after_json("Score: 4").contains("--skip"));
    assert!(!after_json(&JSON.replace('0', "nan")).contains("--from grid"));
}

#[test]
fn a_number_in_a_european_spreadsheet_is_quoted_whole() {
    for (input, quoted) in [
        ("2,00;0;4,00;0", r#"row 1, cell 1: found "2,00""#),
        ("2;0;2;4\n0;2 048;4;0", r#"row 2, cell 2: found "2 048""#),
        ("0\t0\t4,0\t2\u{A0}048", r#"row 1, cell 3: found "4,0""#),
        ("Row 1: 3;2,00;4;0", r#"row 1, cell 1: found "3""#),
        ("2;0;2;4;2;2;2;0;4;4;4;4;0;0;0;8,00", r#"row 4, cell 4: found "8,00""#),
        ("2 0 2 4; 2 2 2 0; 4 4 x 4; 0 0 0 0", r#"row 3, cell 3: found "x""#),
    ] {
        assert!(message(input).contains(quoted), "{}", message(input));
    }
}

#[test]
fn a_grouped_hexadecimal_word_is_told_of_from_hex() {
    for word in ["1012 1110 2222 0000", "1012/1110/2222/0000", "10121110 22220000"] {
        assert!(message(word).contains("--from hex reads it as"), "{}", message(word));
        assert_eq!(run(&["left", "--from", "hex"], word).status, Some(0));
    }
    assert!(message("1012 1110 2222 0000").contains("2 0 2 4 / 2 2 2 0 / 4 4 4 4 / 0 0 0 0"));
}
