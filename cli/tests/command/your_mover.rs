//! The manual's two recipes for checking a mover, against a right one and each usual fault.

use super::movers::{self, FAULTS};
use tilt2048::{Board, Direction};

const PAGE: &str = include_str!("../../../docs/your-mover.md");

/// The boards that `mover` tilts wrongly.
fn faults(mover: impl Fn(Board, Direction) -> Board) -> Vec<(Board, Direction)> {
    let mut faults = Vec::new();
    for dir in Direction::ALL {
        let is_vertical = matches!(dir, Direction::Up | Direction::Down);
        for line in 0..65536u64 {
            let alone = [line, line << 16, line << 32, line << 48];
            let in_all_four = line * 0x0001_0001_0001_0001;
            let different_lines = line.wrapping_mul(0x9E37_79B9_7F4A_7C15);
            let many_merges = different_lines & 0x3333_3333_3333_3333;
            for bits in alone.into_iter().chain([in_all_four, different_lines, many_merges]) {
                let board = Board::from_bits(bits);
                let board = if is_vertical { board.transposed() } else { board };
                if mover(board, dir) != board.tilt_capped(dir) {
                    faults.push((board, dir));
                }
            }
        }
    }
    faults
}

#[test]
fn the_rust_recipe_finds_each_fault() {
    let recipe = &PAGE[PAGE.find("fn faults").unwrap()..PAGE.find("// Put your mover").unwrap()];
    assert!(include_str!("your_mover.rs").contains(recipe), "the copy above is out of date");

    assert_eq!(faults(|board, dir| movers::tilt(None, board, dir)), []);
    for fault in FAULTS {
        assert_ne!(
            faults(|board, dir| movers::tilt(Some(fault), board, dir)).len(),
            0,
            "{fault:?}"
        );
    }
}

#[cfg(unix)]
mod shell_recipe {
    use super::*;
    use crate::BINARY;
    use std::{fs, path::Path, process::Command, thread};

    /// The status and the output, where `mover` is the text of the script `my-mover`.
    fn run(folder: &Path, form: &str, mover: &str) -> (Option<i32>, String) {
        let recipe = PAGE.split("```sh\n").nth(1).unwrap().split("\n```").next().unwrap();
        let recipe = recipe.replace("form=hex", &format!("form={form}"));
        let install = format!("cat >my-mover <<'END'\n{mover}\nEND\nchmod +x my-mover");
        let script = format!("tilt2048() {{ '{BINARY}' \"$@\"; }}\n{install}\n{recipe}");
        let output = Command::new("sh").args(["-c", &script]).current_dir(folder).output().unwrap();
        (output.status.code(), String::from_utf8(output.stdout).unwrap())
    }

    #[test]
    fn prints_just_the_faults_in_either_order_of_cells() {
        let folder = tempfile::tempdir().unwrap();
        // The mover is the command, with `fault` as a sed script over its results.
        let check = |form: &str, own_form: &str, fault: &str| {
            let mover =
                format!("'{BINARY}' $1 --from {own_form} --capped | sed 's/^0x//; {fault}'");
            run(folder.path(), form, &mover)
        };
        assert_eq!(check("hex", "hex", ""), (Some(0), String::new()));
        assert_eq!(check("hex", "bits", "").0, Some(1));

        let (status, printed) = check("hex", "hex", "s/^ff00ff00ff00ff00$/f000f000f000f000/");
        let expected = "left 0ff00ff00ff00ff0 should give ff00ff00ff00ff00 not f000f000f000f000";
        assert!(status == Some(1) && printed.lines().any(|line| line == expected), "{printed}");
    }

    #[test]
    fn finds_each_fault() {
        let folder = tempfile::tempdir().unwrap();
        let folder = folder.path();
        let (status, printed) = run(folder, "bits", "true");
        assert_eq!((status, printed.lines().last()), (Some(1), Some("and 1048566 more")));

        let boards = fs::read_to_string(folder.join("boards.txt")).unwrap();
        let board = |line| Board::from_bits(u64::from_str_radix(line, 16).unwrap());
        let boards: Vec<Board> = boards.lines().map(board).collect();
        let check = |fault| {
            let folder = tempfile::tempdir().unwrap();
            let folder = folder.path();
            for dir in Direction::ALL {
                let answer =
                    |&board| format!("{:016x}\n", movers::tilt(fault, board, dir).to_bits());
                let answers: String = boards.iter().map(answer).collect();
                fs::write(folder.join(dir.name()), answers).unwrap();
            }
            let (status, printed) = run(folder, "bits", "cat $1");
            let expected = if fault.is_some() { (Some(1), 11) } else { (Some(0), 0) };
            assert_eq!((status, printed.lines().count()), expected, "{fault:?}");
        };
        // Each takes seconds.
        thread::scope(|scope| {
            for fault in FAULTS.map(Some).into_iter().chain([None]) {
                scope.spawn(move || check(fault));
            }
        });
    }
}
