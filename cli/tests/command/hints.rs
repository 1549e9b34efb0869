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

#[test]
fn each_advised_option_reads_the_line() {
    for (input, count) in [
        (format!("alice {CELLS}"), 1),
        (format!("{CELLS} 2 2 2 2 2 N/A"), 3),
        (CELLS.replace('4', "3"), 1),
        (CELLS.replacen('4', "3", 1).replace('4', "64"), 0),
        (format!("The board is {CELLS}"), 0),
        ("I have 2, 4, 8, 16, 32, and more".into(), 0),
    ] {
        let message = message(&input);
        let words: Vec<&str> =
            message.split_whitespace().map(|w| w.trim_end_matches(['.', ';'])).collect();
        let is_option = |&at: &usize| words[at].starts_with("--") && words[at] != "--skip";
        let options: Vec<_> = (0..words.len()).filter(is_option).collect();
        assert_eq!(options.len(), count, "{message}");
        for at in options {
            let option =
                if words[at] == "--columns" { &words[at..at + 2] } else { &words[at..=at] };
            assert_eq!(run(&[&["left"], option].concat(), &input).status, Some(0), "{message}");
        }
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
    assert!(after_json("Score: 4").contains("--from grid"));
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
