//! The command among files, pipes, terminals and shells.

use super::forms;
use crate::*;
use std::io::Read;
use std::{fs, sync::mpsc, thread, time::Duration};

#[test]
fn files_are_read_and_named_in_errors() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("boards.txt");
    let args = ["left", "--input", path.to_str().unwrap()];
    assert_fails(&args, "", (1, ""), &["cannot read", "boards.txt"]);
    fs::write(&path, format!("{GRID}2 3 2 2\n")).unwrap();
    assert_fails(&args, "", (1, GRID_LEFT), &["boards.txt, line 5: row 1, cell 2"]);
    assert_prints(&["left", "--input", "-"], GRID, GRID_LEFT);
    fs::write(&path, GRID).unwrap();
    let joined = format!("-i{}", path.display());
    assert_prints(&["left", &joined], "", GRID_LEFT);
    assert_prints(&[&joined, "left"], "", GRID_LEFT);
}

#[test]
fn a_co_process_gets_each_answer_before_it_asks_again() {
    let utf_16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    for questions in [
        [GRID, GRID].map(Vec::from),
        [JSON.trim(), JSON.trim()].map(Vec::from),
        [format!("[{}", JSON.trim()), format!(",{}", JSON.trim())].map(Vec::from),
        ["2 0 2 4 / 2 2 2 0 / 4 4 4 4 / 0 0 0 0\r\n"; 2].map(Vec::from),
        [format!("Move 1, score 4\n{GRID}"), format!("Move 2: {JSON}")].map(Vec::from),
        [forms::GRIDS[15]; 2].map(Vec::from),
        [forms::GRIDS[6]; 2].map(Vec::from),
        [forms::GRIDS[23]; 2].map(Vec::from),
        [format!("{{\"x\": \"{}\", \"board\": {JSON}}}", "]".repeat(200_000)), JSON.into()]
            .map(Vec::from),
        [utf_16(&format!("\u{FEFF}{GRID}")), utf_16(GRID)],
    ] {
        converse(&["left", "--to", "json"], questions, JSON_LEFT);
    }
    converse(&["left", "--from", "bits"], ["11\n"; 2].map(Vec::from), "0x0000000000000002\n");
}

fn converse(args: &[&str], questions: [Vec<u8>; 2], expected: &str) {
    let mut child = command(args).spawn().unwrap();
    let (mut stdin, mut stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let ((sender, answers), mut answer) = (mpsc::channel(), vec![0; expected.len()]);
    thread::spawn(move || {
        while stdout.read_exact(&mut answer).is_ok() && sender.send(answer.clone()).is_ok() {}
    });
    for question in questions {
        stdin.write_all(&question).unwrap();
        // The limit only keeps a hang from stalling the suite.
        assert_eq!(answers.recv_timeout(Duration::from_secs(30)).unwrap(), expected.as_bytes());
    }
    drop(stdin);
    child.wait().unwrap();
}

#[test]
fn forced_colour_reads_back() {
    let output = command(&["left", GRID])
        .env("CLICOLOR_FORCE", "1")
        .env_remove("NO_COLOR")
        .output()
        .unwrap();
    assert!(output.stdout.contains(&0x1B));
    assert_prints(&["up"], output.stdout, "8 4 0 0\n8 2 0 0\n0 8 0 0\n0 0 0 0\n");
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let mut child = command(&["left"]).spawn().unwrap();
    drop(child.stdout.take());
    let mut stdin = child.stdin.take().unwrap();
    let refused = (0..100_000).any(|_| stdin.write_all(JSON.as_bytes()).is_err());
    drop(stdin);
    let output = child.wait_with_output().unwrap();
    assert_eq!((refused, output.status.code(), &output.stderr[..]), (true, Some(0), &b""[..]));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let full = fs::File::create("/dev/full").unwrap();
    let output = command(&["left", GRID]).stdout(full).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8(output.stderr).unwrap().contains("cannot write the output"));
}

/// util-linux's `script` provides the terminal.
#[cfg(target_os = "linux")]
#[test]
fn on_a_terminal() {
    let screen = |arguments: &str, no_color| {
        let mut script = Command::new("script");
        script.args(["-qec", &format!("'{BINARY}' {arguments}"), "/dev/null"]);
        let output = script.env("TERM", "xterm").env("NO_COLOR", no_color).output().unwrap();
        (output.status.code(), String::from_utf8(output.stdout).unwrap())
    };
    assert!(screen("left '2 0 2 4'", "").1.starts_with("\x1b[38;5;37m4\x1b[0m "));
    assert_eq!(screen("left '2 0 2 4'", "1"), (Some(0), "4 4 0 0\r\n".into()));
    for arguments in ["", "left"] {
        let (status, text) = screen(arguments, "");
        assert!(status == Some(2) && text.contains("Examples:"), "{text}");
    }
}

#[test]
fn completions_offer_directions_and_forms() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(run(&["--completions", shell], "").stdout.contains("exponents"), "{shell}");
    }
    let bash = run(&["--completions", "bash"], "").stdout;
    assert!(bash.contains("up down left right") && bash.contains("grid json hex bits"));
}

#[cfg(unix)]
fn shell(line: &str) -> std::process::Output {
    let line = line.replace("cargo run --release --", "tilt2048");
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("boards.csv"), GRID.replace(' ', ",")).unwrap();
    fs::write(folder.path().join("game.csv"), include_str!("inputs/recorded-game.csv")).unwrap();
    fs::write(folder.path().join("state.json"), include_str!("inputs/saved-state.json")).unwrap();
    fs::write(folder.path().join("log.txt"), include_str!("inputs/wrong-game.txt")).unwrap();
    let script = format!("tilt2048() {{ '{BINARY}' \"$@\"; }}; {line} 2>&1");
    Command::new("sh").args(["-c", &script]).current_dir(&folder).output().unwrap()
}

/// Each `$` line of a `console` block prints the lines below it.
#[cfg(unix)]
#[test]
fn the_manual_shows_what_the_command_prints() {
    for page in [include_str!("../../../README.md"), include_str!("../../../docs/command.md")] {
        let blocks =
            page.split("```console").skip(1).map(|rest| rest.split("\n```").next().unwrap());
        let examples: Vec<&str> = blocks.flat_map(|block| block.split("\n$ ").skip(1)).collect();
        assert!(!examples.is_empty());
        // CI installs jq, and does not let this pass without it.
        let has_jq = std::env::var_os("CI").is_some() || shell("jq --version").status.success();
        let examples = examples.into_iter().filter(|line| has_jq || !line.contains("jq -c"));
        for (line, shown) in examples.map(|example| example.split_once('\n').unwrap()) {
            assert_eq!(
                String::from_utf8(shell(line).stdout).unwrap(),
                format!("{shown}\n"),
                "{line}"
            );
        }
    }
}

#[cfg(unix)]
#[test]
fn the_examples_in_the_help_work() {
    let help = run(&["--help"], "").stdout;
    let examples =
        help.split("Examples:\n").nth(1).unwrap().lines().take_while(|line| !line.is_empty());
    // cmd.exe knows only double quotes.
    assert!(!examples.clone().any(|line| line.contains('\'')));
    assert_eq!(examples.map(|line| shell(line).status.code()).collect::<Vec<_>>(), [Some(0); 5]);
}
