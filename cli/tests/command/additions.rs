//! A comment, a title, a skipped row or another column never changes the boards that are read.

use super::generator::{self, Slip, game_board};
use super::harness::{run_in_pieces, settings};
use super::{forms, logs};
use crate::support::{oracle, random};
use crate::{GRID, JSON};
use rand::{RngExt, rngs::SmallRng, seq::IndexedRandom, seq::SliceRandom};
use regex::Regex;
use tilt2048::Direction;
use tilt2048_cli::form::Form;

/// Rows below a header that names their cells in any order.
fn shuffled_table(rng: &mut SmallRng) -> String {
    let names: [fn(usize) -> String; 4] = [
        |at| format!("cell{at}"),
        |at| format!("Tile {}", at + 1),
        |at| format!("c{}r{}", at % 4, at / 4),
        |at| char::from(b'a' + at as u8).into(),
    ];
    let (name, width) = (names.choose(rng).unwrap(), *[4, 16].choose(rng).unwrap());
    let separator = *[",", ";", "\t"].choose(rng).unwrap();
    let mut order: Vec<usize> = (0..width).collect();
    order.shuffle(rng);
    let line = |field: &dyn Fn(usize) -> String| {
        Vec::from_iter(order.iter().map(|&at| field(at))).join(separator) + "\n"
    };
    let tiles = [game_board(rng), game_board(rng)].map(oracle::tiles).concat().concat();
    let rows: String = tiles.chunks(width).map(|row| line(&|at| row[at].to_string())).collect();
    line(name) + &rows
}

/// A text, and the value of `--columns` that it needs.
fn sample(rng: &mut SmallRng) -> (String, Option<&'static str>) {
    let table = match rng.random_range(0..6) {
        0 => generator::table(rng, Slip::Nothing),
        1 => logs::log(rng, logs::Slip::Nothing),
        2 => return (forms::GRIDS.choose(rng).unwrap().to_string(), None),
        3 => return (forms::JSONS.choose(rng).unwrap().to_string(), None),
        _ => return (shuffled_table(rng), None),
    };
    (table.text, table.columns)
}

/// A line below a board's first rows, if those are blank, can make another valid input by chance:
/// blank rows, a title or a skipped line, and boards whose every fifth line is spacing.
fn is_above_a_spaced_sheet(lines: &[String], at: usize) -> bool {
    let is_blank =
        |line: &String| line.split('#').next().unwrap().chars().all(|c| ",; \t".contains(c));
    let Some(([.., above], [_, below @ ..])) = lines.split_at_checked(at) else { return false };
    let is_spaced = below.len() > 4 && below.iter().skip(4).step_by(5).all(is_blank);
    is_blank(above) && is_spaced && below.len() % 4 != 0
}

#[test]
fn an_addition_gives_the_same_boards_or_an_error() {
    let (mut rng, mut still_read) = (random::seeded(47), 0);
    let (skip, one_line) = (Regex::new("^SKIPPED").unwrap(), GRID.trim().replace('\n', " "));
    let comments =
        ["Games", "Old: ", "1", "", "2 0 2 4"].map(|start| [start, "", JSON.trim(), &one_line]);
    const TRIES: usize = 20_000;
    for _ in 0..TRIES {
        let (text, columns) = sample(&mut rng);
        let read = |text: &str, columns: Option<&str>| {
            let mut settings = settings(Some(Form::Json));
            settings.reading.direction = Some(Direction::Up);
            settings.reading.columns = columns.map(|range| range.parse().unwrap());
            settings.reading.skip.extend(text.contains("SKIPPED").then(|| skip.clone()));
            let (output, failure) = run_in_pieces(text.as_bytes(), &settings, 99);
            failure.is_none().then_some(output)
        };
        let Some(expected) = read(&text, columns) else { continue };

        let mut lines: Vec<String> = text.lines().map(String::from).collect();
        let (at, mut columns) = (rng.random_range(0..=lines.len()), columns);
        match rng.random_range(0..4) {
            0 => {
                let mark = *["#", "# ", "//", "// "].choose(&mut rng).unwrap();
                let [start, ends @ ..] = comments.choose(&mut rng).unwrap();
                lines.insert(at, format!("{mark}{start}{}", ends.choose(&mut rng).unwrap()));
            }
            1 => {
                let titles = ["Game one", "My best game ever", "Total,2", "one,two,three,four"];
                lines.insert(at, titles.choose(&mut rng).unwrap().to_string());
            }
            2 => lines.insert(at, format!("SKIPPED,{}", lines.last().unwrap())),
            _ => {
                let Some(separator) = text.chars().find(|c| ",;\t".contains(*c)) else { continue };
                let name = *["empty", "2nd", "#", "a|b|c|d", "", "note"].choose(&mut rng).unwrap();
                let value = *["#1", "a|b|c|d", "", "left", "7"].choose(&mut rng).unwrap();
                let width = lines[0].split(separator).count();
                let is_a_table = lines.iter().all(|line| line.split(separator).count() == width);
                if !is_a_table
                    || !text.starts_with(char::is_alphabetic)
                    || text.contains(['[', '#'])
                {
                    continue;
                }
                for (at, line) in lines.iter_mut().enumerate() {
                    *line += &format!("{separator}{}", if at == 0 { name } else { value });
                }
                let own = [(4, "1-4"), (16, "1-16")].into_iter().find(|&(len, _)| len == width);
                columns = columns.or(own.map(|(_, range)| range).filter(|_| !text.contains(':')));
            }
        }
        let changed = lines.join("\n") + "\n";
        if is_above_a_spaced_sheet(&lines, at) {
            continue;
        }
        if let Some(found) = read(&changed, columns) {
            assert_eq!(found, expected, "with {columns:?}:\n{changed}");
            still_read += 1;
        }
    }
    assert!(still_read > TRIES / 4, "{still_read}");
}

#[test]
fn names_out_of_order_are_never_just_text() {
    let mut rng = random::seeded(48);
    let mut settings = settings(Some(Form::Json));
    settings.reading.skip.push(Regex::new("SKIPPED").unwrap());
    for _ in 0..2_000 {
        let table = shuffled_table(&mut rng);
        let (expected, None) = run_in_pieces(table.as_bytes(), &settings, 99) else { continue };
        let separator = table.chars().find(|c| ",;\t".contains(*c)).unwrap();
        for changed in [
            format!("# {table}"),
            format!("#{table}"),
            format!("SKIPPED{separator}{table}"),
            table.replacen('\n', " # the names\n", 1),
            table.replace('\n', &format!("{separator}\n")).replacen(
                &format!("{separator}\n"),
                "\n",
                1,
            ),
        ] {
            let (output, failure) = run_in_pieces(changed.as_bytes(), &settings, 99);
            assert!(failure.is_some() || output == expected, "{changed}");
        }
    }
}
