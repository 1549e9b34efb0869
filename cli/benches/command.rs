//! The command's time and peak memory at 1M and 10M boards, beside `jq -c .` where that is
//! installed. Peak memory needs Linux. `cargo bench -p tilt2048-cli --bench command`

use harness::{baseline::Baseline, positions};
use rand::{RngExt, SeedableRng, rngs::StdRng};
use std::io::{self, BufWriter, Write};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, fs::File, iter, path::Path, thread};
use tilt2048::Board;

/// An input: its name, its first and last text, the text between boards, and each board's text.
type Shape = (&'static str, [&'static str; 3], fn(Board) -> String);

const SHAPES: [Shape; 4] = [
    ("JSON Lines", ["", "\n", "\n"], matrix),
    ("JSON records", ["", "\n", "\n"], |board| {
        format!(r#"{{"board":{},"dir":"left"}}"#, matrix(board))
    }),
    ("one-line JSON list", ["[", "]", ","], matrix),
    ("grid", ["", "\n", "\n\n"], |board| board.to_string()),
];

fn matrix(board: Board) -> String {
    format!("{:?}", board.to_tiles()).replace(' ', "")
}

fn main() -> io::Result<()> {
    let boards = positions::played(&Baseline::new(), harness::BOARDS);
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("boards");
    println!("| input | boards | seconds | peak MiB | `jq -c .` seconds |\n|---|---|---|---|---|");
    for (name, [first, last, between], text) in SHAPES {
        let texts: Vec<String> = boards.iter().map(|&bits| text(Board::from_bits(bits))).collect();
        for millions in [1, 10] {
            let mut file = BufWriter::new(File::create(&path)?);
            for (index, text) in texts.iter().cycle().take(millions * 1_000_000).enumerate() {
                write!(file, "{}{text}", if index == 0 { first } else { between })?;
            }
            write!(file, "{last}")?;
            file.flush()?;

            let (seconds, peak) = measure(env!("CARGO_BIN_EXE_tilt2048"), &["left"], &path)?;
            let jq = match (millions == 1 && last == "\n" && name != "grid")
                .then(|| measure("jq", &["-c", "."], &path))
            {
                Some(Ok((jq, _))) => format!("{jq:.2} ({:.1}x)", jq / seconds),
                Some(Err(error)) => format!("not run: {error}"),
                None => String::new(),
            };
            println!("| {name} | {millions}M | {seconds:.2} | {peak:.1} | {jq} |");
        }
    }
    check_beside_tilting(&path)
}

/// A million boards of whole games, in the two fastest forms.
fn check_beside_tilting(path: &Path) -> io::Result<()> {
    let boards = games(1_000_000);
    println!(
        "\n| 1M boards of games | seconds to tilt | seconds to check | peak MiB |\n|---|---|---|---|"
    );
    for (name, [_, last, between], text) in [SHAPES[0], SHAPES[3]] {
        let texts: Vec<String> = boards.iter().map(|&board| text(board)).collect();
        fs::write(path, texts.join(between) + last)?;
        let (tilting, _) = measure(env!("CARGO_BIN_EXE_tilt2048"), &["left"], path)?;
        let (checking, peak) = measure(env!("CARGO_BIN_EXE_tilt2048"), &["--check"], path)?;
        println!(
            "| {name} | {tilting:.2} | {checking:.2} ({:.2} of that) | {peak:.1} |",
            checking / tilting
        );
    }
    Ok(())
}

/// The successive positions of games of random play.
fn games(len: usize) -> Vec<Board> {
    let mut rng = StdRng::seed_from_u64(2048);
    let next = |board: &Board| {
        let mut add_tile = |board: Board| {
            let cell = board.pick_empty(rng.random()).expect("a move leaves an empty cell");
            board.with_exponent(cell, 1 + u8::from(rng.random_bool(0.1))).expect("it fits")
        };
        let turn = board.to_bits().wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 48;
        Some(match board.legal_moves().pick(turn as u16) {
            Some(dir) => add_tile(board.tilt_capped(dir)),
            None => (0..2).fold(Board::EMPTY, |board, _| add_tile(board)),
        })
    };
    iter::successors(Some(Board::EMPTY), next).take(len).collect()
}

/// The best of three runs in seconds, and the peak resident memory in MiB.
fn measure(program: &str, args: &[&str], input: &Path) -> io::Result<(f64, f64)> {
    let (mut best, mut peak) = (f64::MAX, f64::NAN);
    for _ in 0..3 {
        let start = Instant::now();
        let mut child = Command::new(program)
            .args(args)
            .stdin(File::open(input)?)
            .stdout(Stdio::null())
            .spawn()?;
        let status = loop {
            thread::sleep(Duration::from_millis(2));
            peak = peak.max(peak_kib(child.id()).unwrap_or(f64::NAN) / 1024.0);
            if let Some(status) = child.try_wait()? {
                break status;
            }
        };
        if !status.success() {
            return Err(io::Error::other(format!("{program} failed: {status}")));
        }
        best = best.min(start.elapsed().as_secs_f64());
    }
    Ok((best, peak))
}

fn peak_kib(process: u32) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    status.split("VmHWM:").nth(1)?.split_whitespace().next()?.parse().ok()
}
