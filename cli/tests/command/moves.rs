//! Each board's own move: `--dir-column` and `--dir-names`.

use crate::*;

const CELLS: &str = "2,0,2,4,2,2,2,0,4,4,4,4,0,0,0,0";
const JSON_UP: &str = "[[4,2,4,8],[4,4,4,0],[0,0,0,0],[0,0,0,0]]\n";
const LAST: [&str; 5] = ["--to=json", "--columns", "1-16", "--dir-column", "17"];

#[test]
fn a_column_names_each_boards_move() {
    let expected = format!("{JSON_LEFT}{JSON_UP}");
    assert_prints(&LAST, format!("{CELLS},LEFT\n{CELLS},\"up\"\n"), &expected);
    for (names, left, up) in [("w,s,a,d", "A", "w"), ("0,2,3,1", "3.0", "0"), ("↑,↓,←,→", "←", "↑")]
    {
        let args = [&LAST[..], &["--dir-names", names]].concat();
        assert_prints(&args, format!("{CELLS},{left}\n{CELLS},{up}"), &expected);
    }
    let first = ["--to=json", "--columns", "2-17", "--dir-column", "1"];
    let blanks = ",".repeat(16);
    let sheet = format!("Game 1{blanks}\n{blanks}\nleft,{CELLS}\n{blanks}\nup,{CELLS}\n");
    assert_prints(&first, sheet.replace('0', ""), &expected);
}

#[test]
fn a_move_is_never_guessed() {
    for (rest, part) in [
        (",2", "column 17: found \"2\""),
        (",", "column 17: found \"\""),
        (",ArrowUp", "--dir-names"),
        ("", "found 16 columns"),
    ] {
        let input = format!("{CELLS},left\n{CELLS}{rest}\n");
        assert_fails(&LAST, &input, (1, JSON_LEFT), &["line 2: ", part]);
    }
    let (args, input) = ([&LAST[..], &["left"]].concat(), format!("{CELLS},left\n{CELLS},up\n"));
    assert_fails(&args, &input, (1, JSON_LEFT), &["says up but DIRECTION is left"]);
}

#[test]
fn records_take_the_same_names() {
    let record = |dir: &str| format!("{{\"board\": {}, \"dir\": {dir}}}\n", JSON.trim());
    let records = [record("3"), record("\"0\""), record("3.0"), record("0")].concat();
    assert_prints(&["--dir-names", "0,2,3,1"], &records, &[JSON_LEFT, JSON_UP].concat().repeat(2));
    assert_fails(&[], &records, (1, ""), &["dir: found \"3\"", "--dir-names"]);
    assert_fails(&["--dir-names", "w,s,a,d"], &record("\"left\""), (1, ""), &["expected \"w\""]);
}

#[test]
fn bad_usage() {
    for args in [
        &["--dir-column", "17"][..],
        &["--dir-column", "5", "--columns", "1-4"],
        &["--dir-column", "16", "--columns", "1-16"],
        &["--dir-column", "0", "--columns", "1-16"],
        &["--dir-names", "w,s,a"],
        &["--dir-names", "w,s,a,W"],
        &["--dir-names", "w,s,,d"],
    ] {
        assert_fails(args, "", (2, ""), &["--dir-"]);
    }
}
