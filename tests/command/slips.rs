//! Whole tables in every style, with one slip. The answer is the right boards or a refusal.

use super::harness::{run_in_pieces, settings};
use crate::stream::form::Form;
use crate::support::{oracle, oracle::Grid, random};
use rand::{RngExt, rngs::StdRng, seq::IndexedRandom};

/// What stands before, between and after a line's fields, and the rule that a table may have.
const PUNCTUATION: [[&str; 4]; 11] = [
    ["", " ", "", ""],
    ["  ", "  ", "", "-----------"],
    ["", ",", "", ""],
    ["", ", ", ",", ""],
    ["", ";", "\r", ""],
    ["", "\t", "", ""],
    ["\t", "\t", "", ""],
    ["| ", " | ", " |", "|---|---|---|---|"],
    ["|", "|", "|", " ___ ___ ___ ___"],
    ["│ ", " │ ", " │", "├───┼───┼───┼───┤"],
    ["[", "][", "]", ""],
];

/// What a line has besides its cells.
#[derive(Clone, Copy, PartialEq, Debug)]
enum Extra {
    Nothing,
    Header,
    Index,
    EmptyNote,
    /// A name before the cells and a move after them, which `--columns` leaves out.
    Dataset,
    Label,
    Comment,
}

#[derive(Clone, Copy, PartialEq, Debug)]
enum Slip {
    Nothing,
    CellLost,
    CellAdded,
    CellBlanked,
    CellIsAWord,
    RowLost,
    HashInLabel,
}

struct Table {
    text: String,
    columns: Option<&'static str>,
    boards: Vec<Grid>,
    /// Whether nothing in it is in doubt.
    must_be_read: bool,
}

/// With at least two tiles, as in a game, and often no more.
fn board(rng: &mut StdRng) -> Grid {
    let density = *[0.0, 0.2, 0.6, 0.95].choose(rng).unwrap();
    let mut grid =
        std::array::from_fn(|_| u8::from(rng.random_bool(density)) * rng.random_range(1..12));
    while grid.iter().filter(|&&cell| cell != 0).count() < 2 {
        grid[rng.random_range(0..16)] = rng.random_range(1..3);
    }
    grid
}

fn table(rng: &mut StdRng, slip: Slip) -> Option<Table> {
    use Extra::*;
    let [left, between, right, rule] = *PUNCTUATION.choose(rng)?;
    let extra = *[Nothing, Header, Index, EmptyNote, Dataset, Label, Comment].choose(rng)?;
    let empty = *["0", "0", ".", "-", "_", "NA", "<NA>", "nil", "empty", "", ""].choose(rng)?;
    let (width, is_ruled) = (*[4, 16].choose(rng)?, !rule.is_empty() && rng.random());
    let gap = *["", "\n", "Move 12, score 2048\n", "# next\n"].choose(rng)?;
    let (is_spaced, has_margin) =
        (between.trim_matches(' ').is_empty(), left == "\t" || right == ",");
    let has_columns = matches!(extra, Index | EmptyNote | Dataset);
    let mut boards: Vec<Grid> = (0..rng.random_range(1..5)).map(|_| board(rng)).collect();
    let is_impossible = is_spaced && (empty.is_empty() || extra == EmptyNote)
        || (left == "[" || has_margin) && has_columns
        || slip == Slip::RowLost && width == 16
        || slip == Slip::HashInLabel && !matches!(extra, Dataset | Label)
        // With no second line, a blank more or less at the end is a margin.
        || matches!(slip, Slip::CellLost | Slip::CellAdded | Slip::CellBlanked) && width == 16 && boards.len() == 1 && !matches!(extra, Index | EmptyNote | Header);
    if is_impossible {
        return None;
    }

    let line = |fields: &[String]| format!("{left}{}{right}", fields.join(between));
    let with = |before: Option<&str>, fields: Vec<String>, after: Option<&str>| {
        line(
            &before
                .map(String::from)
                .into_iter()
                .chain(fields)
                .chain(after.map(String::from))
                .collect::<Vec<_>>(),
        )
    };
    let names = || (0..width).map(|at| format!("c{at}")).collect();
    let mut text = match extra {
        Header => with(None, names(), None) + "\n",
        Index => with(Some("index"), names(), None) + "\n",
        EmptyNote => with(None, names(), Some("note")) + "\n",
        Dataset => with(Some("game"), names(), Some("move")) + "\n",
        _ => String::new(),
    };
    let (slipped, at) =
        (rng.random_range(0..boards.len() * 16 / width), rng.random_range(0..width));
    for row in 0..boards.len() * 16 / width {
        let cells = &mut boards[row * width / 16][row * width % 16..][..width];
        let cell =
            |&exponent: &u8| if exponent == 0 { empty.into() } else { (1 << exponent).to_string() };
        let (mut fields, mut name): (Vec<String>, _) =
            (cells.iter().map(cell).collect(), format!("game_{row}"));
        match slip {
            _ if row != slipped => {}
            Slip::Nothing => {}
            Slip::CellLost => drop(fields.remove(at)),
            Slip::CellAdded => fields.insert(at, "4".into()),
            Slip::CellBlanked => (fields[at], cells[at]) = (String::new(), 0),
            Slip::CellIsAWord => fields[at] = (*["x", "oops", "#N/A", "2O"].choose(rng)?).into(),
            Slip::RowLost => continue,
            Slip::HashInLabel => {
                name = if is_spaced && extra == Dataset { "game#2" } else { "game #2" }.into()
            }
        }
        text += if row > 0 && row * width % 16 == 0 { gap } else { "" };
        text += &match extra {
            Index => with(Some(&row.to_string()), fields, None),
            EmptyNote => with(None, fields, Some("")),
            Dataset => with(Some(&name), fields, Some("2")),
            Label => format!("{name}: {}", line(&fields)),
            Comment => line(&fields).trim_end_matches('\r').to_owned() + " # as 2 played",
            Nothing | Header => line(&fields),
        };
        text += &if is_ruled { format!("\n{rule}\n") } else { "\n".into() };
    }
    let columns = (extra == Dataset).then_some(if width == 4 { "2-5" } else { "2-17" });
    let is_clear = !["", "-", "_"].contains(&empty) && (!has_margin || boards[0].contains(&0));
    Some(Table {
        text,
        columns,
        boards,
        must_be_read: is_clear && matches!(slip, Slip::Nothing | Slip::HashInLabel),
    })
}

#[test]
fn one_slip_never_drops_or_shifts_a_board() {
    use Slip::*;
    let mut rng = random::seeded(18);
    for slip in [Nothing, CellLost, CellAdded, CellBlanked, CellIsAWord, RowLost, HashInLabel] {
        let tables = std::iter::repeat_with(|| table(&mut rng, slip)).flatten();
        let mut refused = 0;
        for (Table { text, columns, boards, must_be_read }, dir) in tables.zip([0, 2].repeat(2000))
        {
            let mut settings = settings(Some(Form::Json));
            settings.direction = tilt2048::Direction::from_index(dir);
            settings.reading.columns = columns.map(|range| range.parse().unwrap());
            let (output, failure) = run_in_pieces(text.as_bytes(), settings, 50);
            let tilted = |&grid| oracle::tiles(oracle::tilt(grid, dir.into(), oracle::NO_CAP).0);
            let expected: String = boards
                .iter()
                .map(|grid| format!("{:?}\n", tilted(grid)).replace(' ', ""))
                .collect();
            match failure {
                None => assert_eq!(output, expected, "{slip:?} in\n{text}"),
                Some(failure) => assert!(!must_be_read, "{failure} in\n{text}"),
            }
            refused += usize::from(output != expected);
        }
        // Most slips spoil their table, and so must show.
        assert_eq!(
            refused > 3000,
            matches!(slip, CellLost | CellAdded | CellIsAWord | RowLost),
            "{slip:?}: {refused}"
        );
    }
}
