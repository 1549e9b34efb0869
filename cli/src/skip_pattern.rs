//! The `--skip` pattern that fits a line, and the lines like it.

use regex::{Captures, Regex};
use std::sync::LazyLock;

/// A longer line is known by its start.
const MOST_PIECES: usize = 40;

static PIECE: LazyLock<Regex> = LazyLock::new(|| {
    let number = r"(?<mark>[,;:=\[(])?(?<gap>\s*)(?<number>[-+]?[0-9](?:[-.0-9]|e[-+]?[0-9])*)";
    Regex::new(&format!(r"{number}|(?<space>\s+)|(?<word>[[:alpha:]]+)|.")).expect("it is valid")
});

/// It has no character that a shell would read inside quotes.
pub fn like(line: &str) -> String {
    let pieces: Vec<String> =
        PIECE.captures_iter(line.trim()).map(|piece| generalised(&piece)).collect();
    let repeated = |run: &[String]| match run {
        [piece, _, _, ..] if piece.len() > 1 => format!("({piece}){{{}}}", run.len()),
        _ => run.concat(),
    };
    let runs: Vec<String> = pieces.chunk_by(|a, b| a == b).map(repeated).collect();
    let end = if runs.len() > MOST_PIECES { "" } else { r"\s*$" };
    format!(r"^\s*{}{end}", runs[..runs.len().min(MOST_PIECES)].concat())
}

fn generalised(piece: &Captures) -> String {
    const VARYING: [&str; 6] = ["up", "down", "left", "right", "true", "false"];
    let text = &piece[0];
    let varies = || text.len() == 1 || VARYING.iter().any(|word| word.eq_ignore_ascii_case(text));
    if piece.name("number").is_some() {
        // Padding comes and goes with a number's width.
        let before = match (piece.name("mark"), &piece["gap"]) {
            (Some(mark), _) => literal(mark.as_str()) + r"\s*",
            (None, "") => String::new(),
            (None, _) => r"\s+".into(),
        };
        before + r"[-+.0-9e]+"
    } else if piece.name("space").is_some() {
        r"\s+".into()
    } else if piece.name("word").is_some() && varies() {
        "[a-zA-Z]+".into()
    } else {
        literal(text)
    }
}

fn literal(text: &str) -> String {
    let escaped = |c: char| match "$%!`".contains(c) || c.escape_debug().len() > 1 {
        true => format!(r"\x{{{:X}}}", u32::from(c)),
        false => regex::escape(&c.to_string()),
    };
    text.chars().map(escaped).collect()
}
