//! Writes known boards as a program's log: printed lists and grids, among lines of other output.

use super::generator::{Table, game_board};
use crate::support::{oracle, oracle::Grid};
use rand::{RngExt, rngs::SmallRng, seq::IndexedRandom};

/// What a program prints between two boards. None of it is a board.
const OUTPUT: &[&str] = &[
    "\n",
    "Score: 2048\n",
    "Score,2048,,\n",
    "Total,1\n",
    "Move 12, score 2048\n",
    "4 moves to go\n",
    "score 4 best 8\n",
    "step=3 reward=4.0 done=False\n",
    "step=3 dir=up\n",
    "Score | Best | Moves | Time\n",
    "[12:00:01] INFO tried 812 moves (9 hits) in 0.01 seconds\n",
    "New tile: 2 at (0, 2)\n",
    "Legal: True True True True\n",
    "mask: 1 1 0 1\n",
    "Visits: 0 0 120 0\n",
    "Values: [0.25, 0.5, 0.125, 0.125]\n",
    "Counts: [120, 33, 5, 9]\nmask: [1, 1, 0, 1]\n",
    "Move up scores 12\nMove down scores 0\nMove left scores 4\nMove right scores 8\n",
    "up 12 0.5 3\ndown 40 0.1 3\n",
    "Welcome to the game\nPress w to move\nPress q to quit\nGood luck to you\n",
    "We looked at 4 moves, of which 2 merge a tile and 2 do not, and chose the best of them all\n",
    "Moves so far: u d l r u u l\n",
    "# a comment\n",
    "\x1b[2J\x1b[H",
    "\x1b[4A",
    "\x1b7\x1b[1;1f\x1b[2K",
    "\x1b]0;a window's title\x07",
];

/// What training scripts print, often on several lines in a row. `fill` replaces the capitals in
/// angle brackets.
const TRAINING: &[&str] = &[
    "config: {'lr': <REAL>, 'dir': '<FOLDER>'}",
    "Namespace(seed=<COUNT>, dir='<FOLDER>', resume=<FLAG>)",
    "  dir: <FOLDER>",
    "saving the board to dir=<FOLDER>",
    "{'dir': PosixPath('<FOLDER>'), 'steps': <COUNT>}",
    "conv<SMALL>.weight torch.Size([<WIDTH>, <WIDTH>, <KERNEL>, <KERNEL>])",
    "obs shape: (<WIDTH>, 4, 4, 17)",
    "input (1, <WIDTH>, 4, 4) float32",
    "Conv2d-<SMALL>   [-1, <WIDTH>, 4, 4]   <COUNT>",
    "mask: <FLAG> <FLAG> <FLAG> <FLAG>",
    "legal [<FLAG>, <FLAG>, <FLAG>, <FLAG>]",
    "mask tensor([<FLAG>, <FLAG>, <FLAG>, <FLAG>])",
    "action mask: [1. <BIT>. <BIT>. <BIT>.]",
    "can move: T F T T",
    "Moves so far: u d l r u u l l d r u d l r u u l l d r",
    "moves: U D L L",
    "actions: [<BIT>, 3, <BIT>, 2]",
    "took 12ms 30ms 7ms",
    "times: 12ms 30ms <SMALL>ms 9ms",
    "probs: [<REAL>, <REAL>, <REAL>, <REAL>]",
    "visits: [<COUNT>, <SMALL>, 0, <SMALL>]",
    "times: <REAL>s <REAL>s <REAL>s <REAL>s",
    "--- step <SMALL> ---",
    "=== Epoch <SMALL> ===",
    "epoch <SMALL> loss <REAL>",
    "Epoch <SMALL>/100 - loss: <REAL> - accuracy: <REAL>",
    "2026-01-05 12:00:01,123 INFO episode <COUNT> reward <WIDTH>",
    "| ep_rew_mean | <REAL> |",
    " 45%|####5     | <SMALL>/100 [00:12<00:15, <REAL>it/s]",
];

fn fill(rng: &mut SmallRng, template: &str) -> String {
    const CHOICES: [(&str, &[&str]); 8] = [
        ("<BIT>", &["0", "1"]),
        ("<COUNT>", &["100", "812", "9280", "50000"]),
        ("<FLAG>", &["True", "False"]),
        ("<FOLDER>", &["runs/exp1", "./out", "logs", "/data/2048", "runs/left", "2026-01-05_a"]),
        ("<KERNEL>", &["1", "3"]),
        ("<REAL>", &["0.001", "0.25", "1e-05", "13.5"]),
        ("<SMALL>", &["1", "2", "3", "7", "16"]),
        ("<WIDTH>", &["16", "17", "32", "64", "256"]),
    ];
    let mut line = format!("{template}\n");
    for (name, values) in CHOICES {
        while line.contains(name) {
            line = line.replacen(name, values.choose(rng).unwrap(), 1);
        }
    }
    line
}

/// Lines of one kind, or of a few.
fn training_output(rng: &mut SmallRng) -> String {
    let count = rng.random_range(1..4);
    let kinds: Vec<&str> = (0..count).map(|_| *TRAINING.choose(rng).unwrap()).collect();
    let lines = 0..rng.random_range(1..7);
    let line = |_| {
        let template = kinds.choose(rng).unwrap();
        fill(rng, template)
    };
    lines.map(line).collect()
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Slip {
    Nothing,
    /// One board writes its empty cells as `nan`, and some of its tiles as `2k`.
    ForeignBoard,
    /// The log ends in the first line of a board.
    CutShort,
    /// A board and its successor, line by line.
    SideBySide,
    /// A board's columns, with labels that say so.
    Columns,
}

impl Slip {
    pub const ALL: [Slip; 5] =
        [Slip::Nothing, Slip::ForeignBoard, Slip::CutShort, Slip::SideBySide, Slip::Columns];
}

type Cells = [[String; 4]; 4];

/// The ways in which a log prints a board.
const FORMS: &[fn(&Cells) -> String] = &[
    |cells| lines(cells, |_, row| row.join(" ")),
    |cells| lines(cells, |_, row| row.join("\t")),
    |cells| lines(cells, |_, row| list(row)),
    |cells| lines(cells, |at, row| format!("Row {at}: {}", row.join(" "))),
    |cells| {
        format!(
            "   0  1  2  3\n{}",
            lines(cells, |at, row| format!("{}  {}", at - 1, row.join("  ")))
        )
    },
    |cells| format!("a,b,c,d\n{}", lines(cells, |_, row| row.join(","))),
    |cells| format!("Board: {}\n", list(&cells.each_ref().map(|row| list(row)))),
    |cells| format!("Move 7: {} score=4\n", list(&cells.each_ref().map(|row| list(row)))),
    |cells| format!("state = {}\n", cells.as_flattened().join(" ")),
    |cells| {
        format!("[{}]\n", cells.each_ref().map(|row| format!("[{}]", row.join(" "))).join("\n "))
    },
];

fn list(items: &[String]) -> String {
    format!("[{}]", items.join(", "))
}

fn lines(cells: &Cells, line: impl Fn(usize, &[String]) -> String) -> String {
    (1..).zip(cells).map(|(at, row)| line(at, row) + "\n").collect()
}

fn cells(board: Grid, cell: impl Fn(u32) -> String) -> Cells {
    oracle::tiles(board).map(|row| row.map(&cell))
}

/// Every slip spoils the log, so that no boards are the right ones.
pub fn log(rng: &mut SmallRng, slip: Slip) -> Table {
    let form = FORMS.choose(rng).unwrap();
    let empty = *["0", "0", ".", "-"].choose(rng).unwrap();
    let cell = |tile: u32| if tile == 0 { empty.into() } else { tile.to_string() };
    let boards: Vec<Grid> = (0..rng.random_range(2..5)).map(|_| game_board(rng)).collect();
    let mut printed: Vec<String> = boards.iter().map(|&board| form(&cells(board, cell))).collect();

    let at =
        if slip == Slip::CutShort { boards.len() - 1 } else { rng.random_range(0..boards.len()) };
    let plain = cells(boards[at], cell);
    printed[at] = match slip {
        Slip::Nothing => form(&plain),
        Slip::ForeignBoard => form(&cells(boards[at], |tile| match tile {
            0 => "nan".into(),
            _ => format!("{tile}k"),
        })),
        Slip::CutShort => {
            let mut marked = plain;
            (marked[0][0], marked[0][rng.random_range(1..4)]) = ("8".into(), "END".into());
            let text = form(&marked);
            text[..text.find("END").unwrap()].trim_end().into()
        }
        Slip::SideBySide => {
            let (after, gap) = (cells(boards[0], cell), *[" -> ", "    "].choose(rng).unwrap());
            lines(&plain, |at, row| format!("{}{gap}{}", list(row), list(&after[at - 1])))
        }
        Slip::Columns => lines(&plain, |at, row| format!("Column {at}: {}", list(row))),
    };

    // A title, since a log that starts with a matrix is JSON.
    let mut text = String::from("A game\n");
    // Such output may have room for a board, and then needs `--skip`.
    let mut is_noisy = false;
    for board in printed {
        if rng.random() {
            text += OUTPUT.choose(rng).unwrap();
        } else {
            text += &training_output(rng);
            is_noisy = true;
        }
        text += &board;
    }
    let must_be_read = slip == Slip::Nothing && empty != "-" && !is_noisy;
    Table { text, columns: None, boards, must_be_read }
}
