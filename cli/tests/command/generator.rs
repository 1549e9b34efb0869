//! Writes known boards as tables and logs, whole or with one slip.

use crate::support::{oracle, oracle::Grid};
use rand::{RngExt, rngs::SmallRng, seq::IndexedRandom};

/// The punctuation of a table.
#[derive(Clone, Copy)]
pub struct Style {
    /// What stands before, between and after a line's fields.
    pub in_line: [&'static str; 3],
    /// The lines above, between and below a board's rows. In them, `~` is a row of blank cells.
    pub around_rows: [&'static str; 3],
}

pub const fn style(in_line: [&'static str; 3], around_rows: [&'static str; 3]) -> Style {
    Style { in_line, around_rows }
}

/// A style with this rule below each row.
const fn ruled(in_line: [&'static str; 3], rule: &'static str) -> Style {
    style(in_line, ["", rule, rule])
}

const STYLES: &[Style] = &[
    ruled(["", " ", ""], ""),
    ruled(["  ", "  ", ""], ""),
    ruled(["  ", "  ", ""], "-----------\n"),
    ruled(["", ",", ""], ""),
    ruled(["", ", ", ","], ""),
    ruled(["", ";", "\r"], ""),
    ruled(["", "\t", ""], ""),
    ruled(["\t", "\t", ""], ""),
    ruled(["| ", " | ", " |"], ""),
    ruled(["| ", " | ", " |"], "|---|---|---|---|\n"),
    ruled(["|", "|", "|"], ""),
    ruled(["|", "|", "|"], " ___ ___ ___ ___\n"),
    ruled(["│ ", " │ ", " │"], ""),
    ruled(["│ ", " │ ", " │"], "├───┼───┼───┼───┤\n"),
    ruled(["[", "][", "]"], ""),
];

impl Style {
    pub fn is_spaced(&self) -> bool {
        self.in_line[1].trim_matches(' ').is_empty()
    }

    pub fn has_margin(&self) -> bool {
        self.in_line[0] == "\t" || self.in_line[2] == ","
    }

    pub fn line(&self, fields: &[String]) -> String {
        let [left, between, right] = self.in_line;
        format!("{left}{}{right}", fields.join(between))
    }

    /// `rows` with the lines around them.
    pub fn board(&self, rows: &[String]) -> String {
        let blank_row = self.line(&[const { String::new() }; 4]);
        let [above, inside, below] = self.around_rows.map(|lines| lines.replace('~', &blank_row));
        let rows: Vec<String> = rows.iter().map(|row| format!("{row}\n")).collect();
        format!("{above}{}{below}", rows.join(&inside))
    }
}

/// What a line has besides its cells.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Extra {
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
pub enum Slip {
    Nothing,
    CellLost,
    CellAdded,
    CellBlanked,
    CellIsAWord,
    RowLost,
    HashInLabel,
    /// One whole board writes its cells in a way that we do not read: `2k`, `x`, `nan`.
    ForeignBoard,
    /// The input ends in the first line of its last board.
    CutShort,
}

impl Slip {
    pub const ALL: [Slip; 9] = {
        use Slip::*;
        [
            Nothing,
            CellLost,
            CellAdded,
            CellBlanked,
            CellIsAWord,
            RowLost,
            HashInLabel,
            ForeignBoard,
            CutShort,
        ]
    };

    /// Whether it leaves the boards unknowable, so that the table should be refused.
    pub fn spoils(self) -> bool {
        !matches!(self, Slip::Nothing | Slip::CellBlanked | Slip::HashInLabel)
    }
}

#[derive(Clone, Copy)]
pub struct Layout {
    pub style: Style,
    pub extra: Extra,
    /// The text of an empty cell.
    pub empty: &'static str,
    /// The cells on a line: 4 or 16.
    pub width: usize,
    pub between_boards: &'static str,
}

pub struct Table {
    pub text: String,
    /// The value of `--columns` that it needs.
    pub columns: Option<&'static str>,
    pub boards: Vec<Grid>,
    /// Whether nothing in it is in doubt.
    pub must_be_read: bool,
}

/// What the command prints for these boards with `--to json`.
pub fn tilted(boards: &[Grid], dir: usize) -> String {
    let tiles = |&grid| oracle::tiles(oracle::tilt(grid, dir, oracle::NO_CAP).0);
    boards.iter().map(|grid| format!("{:?}\n", tiles(grid)).replace(' ', "")).collect()
}

/// With at least two tiles, as in a game, and often no more.
pub fn game_board(rng: &mut SmallRng) -> Grid {
    let density = *[0.0, 0.2, 0.6, 0.95].choose(rng).unwrap();
    let mut grid =
        std::array::from_fn(|_| u8::from(rng.random_bool(density)) * rng.random_range(1..12));
    while grid.iter().filter(|&&cell| cell != 0).count() < 2 {
        grid[rng.random_range(0..16)] = rng.random_range(1..3);
    }
    grid
}

/// A table in any layout in which the slip can be made.
pub fn table(rng: &mut SmallRng, slip: Slip) -> Table {
    loop {
        let layout = Layout::random(rng);
        let boards: Vec<Grid> = (0..rng.random_range(1..5)).map(|_| game_board(rng)).collect();
        if layout.is_possible() && layout.can_show(slip, boards.len()) {
            return layout.table(boards, slip, rng);
        }
    }
}

impl Layout {
    fn random(rng: &mut SmallRng) -> Layout {
        use Extra::*;
        const EMPTIES: &[&str] = &["0", "0", ".", "-", "_", "NA", "<NA>", "nil", "empty", "", ""];
        const BETWEEN: &[&str] = &["", "\n", "Move 12, score 2048\n", "# next\n", "Total,2\n"];
        Layout {
            style: *STYLES.choose(rng).unwrap(),
            extra: *[Nothing, Header, Index, EmptyNote, Dataset, Label, Comment]
                .choose(rng)
                .unwrap(),
            empty: EMPTIES.choose(rng).unwrap(),
            width: *[4, 16].choose(rng).unwrap(),
            between_boards: BETWEEN.choose(rng).unwrap(),
        }
    }

    fn is_possible(&self) -> bool {
        let needs_blanks = self.empty.is_empty() || self.extra == Extra::EmptyNote;
        let has_columns = matches!(self.extra, Extra::Index | Extra::EmptyNote | Extra::Dataset);
        let takes_no_columns = self.style.in_line[0] == "[" || self.style.has_margin();
        !(needs_blanks && self.style.is_spaced() || has_columns && takes_no_columns)
    }

    /// Whether the slip would leave a trace that any reader could see.
    fn can_show(&self, slip: Slip, boards: usize) -> bool {
        let has_header = matches!(self.extra, Extra::Header | Extra::Index | Extra::EmptyNote);
        match slip {
            Slip::RowLost => self.width == 4,
            Slip::HashInLabel => matches!(self.extra, Extra::Dataset | Extra::Label),
            // With no second line, a blank more or less at the end is a margin.
            Slip::CellLost | Slip::CellAdded | Slip::CellBlanked => {
                self.width == 4 || boards > 1 || has_header
            }
            // A line that ends in blank cells is as good a blank line once it is cut.
            Slip::CutShort => !self.empty.is_empty(),
            Slip::Nothing | Slip::CellIsAWord | Slip::ForeignBoard => true,
        }
    }

    pub fn table(&self, mut boards: Vec<Grid>, slip: Slip, rng: &mut SmallRng) -> Table {
        let lines_per_board = 16 / self.width;
        let slipped_board = match slip {
            Slip::CutShort => boards.len() - 1,
            _ => rng.random_range(0..boards.len()),
        };
        let slipped_line = rng.random_range(0..lines_per_board);

        let mut texts = Vec::new();
        for (at, board) in boards.iter_mut().enumerate() {
            let slip = if at == slipped_board { slip } else { Slip::Nothing };
            if slip == Slip::RowLost {
                // Three lines with no tile could be any spacing, so a tile must stay.
                board[(slipped_line + 1) % 4 * 4] = 1;
            }
            let mut fields = self.fields(board, slip == Slip::ForeignBoard, rng);
            if slip == Slip::CutShort {
                texts.push(self.cut_line(&fields[0], at * lines_per_board, rng));
                break;
            }
            let cells = &mut board[slipped_line * self.width..][..self.width];
            slip_in_line(slip, &mut fields[slipped_line], cells, rng);
            let mut lines = Vec::new();
            for (line, fields) in fields.into_iter().enumerate() {
                let slip = if line == slipped_line { slip } else { Slip::Nothing };
                if slip != Slip::RowLost {
                    lines.push(self.line(fields, at * lines_per_board + line, slip));
                }
            }
            texts.push(self.style.board(&lines));
        }

        let shows_its_margin = !self.style.has_margin() || boards[0].contains(&0);
        let has_doubtful_rows = ["", "-", "_"].contains(&self.empty);
        let is_clear = !has_doubtful_rows && shows_its_margin;
        let columns = if self.width == 4 { "2-5" } else { "2-17" };
        Table {
            text: self.header() + &texts.join(self.between_boards),
            columns: (self.extra == Extra::Dataset).then_some(columns),
            boards,
            must_be_read: is_clear && matches!(slip, Slip::Nothing | Slip::HashInLabel),
        }
    }

    /// The text of each cell, line by line.
    fn fields(&self, board: &Grid, is_foreign: bool, rng: &mut SmallRng) -> Vec<Vec<String>> {
        let (empty, unit) = match is_foreign {
            true => {
                *[("x", "k"), ("nan", "k"), ("void", "*"), (self.empty, "k")].choose(rng).unwrap()
            }
            false => (self.empty, ""),
        };
        let cell = |&exponent: &u8| match exponent {
            0 => empty.into(),
            _ => format!("{}{unit}", 1 << exponent),
        };
        board.chunks(self.width).map(|cells| cells.iter().map(cell).collect()).collect()
    }

    fn header(&self) -> String {
        let names = (0..self.width).map(|at| format!("c{at}")).collect();
        match self.extra {
            Extra::Header => self.between(None, names, None) + "\n",
            Extra::Index => self.between(Some("index"), names, None) + "\n",
            Extra::EmptyNote => self.between(None, names, Some("note")) + "\n",
            Extra::Dataset => self.between(Some("game"), names, Some("move")) + "\n",
            Extra::Nothing | Extra::Label | Extra::Comment => String::new(),
        }
    }

    fn line(&self, fields: Vec<String>, number: usize, slip: Slip) -> String {
        let name = match slip {
            Slip::HashInLabel if self.style.is_spaced() && self.extra == Extra::Dataset => {
                "game#2".into()
            }
            Slip::HashInLabel => "game #2".into(),
            _ => format!("game_{number}"),
        };
        let plain = self.style.line(&fields);
        match self.extra {
            Extra::Index => self.between(Some(&number.to_string()), fields, None),
            Extra::EmptyNote => self.between(None, fields, Some("")),
            Extra::Dataset => self.between(Some(&name), fields, Some("2")),
            Extra::Label => format!("{name}: {plain}"),
            Extra::Comment => format!("{} # as 2 played", plain.trim_end_matches('\r')),
            Extra::Nothing | Extra::Header => plain,
        }
    }

    /// A line that ends after one to three of its cells, the first of which is a tile.
    fn cut_line(&self, fields: &[String], number: usize, rng: &mut SmallRng) -> String {
        let mut kept = fields[..rng.random_range(1..4)].to_vec();
        kept[0] = "8".into();
        kept.push("END".into());
        let line = self.line(kept, number, Slip::Nothing);
        let end = format!("{}END", self.style.in_line[1]);
        line[..line.find(&end).unwrap()].into()
    }

    /// A line with a field before and after the cells.
    fn between(
        &self,
        before: Option<&str>,
        mut fields: Vec<String>,
        after: Option<&str>,
    ) -> String {
        fields.splice(..0, before.map(String::from));
        fields.extend(after.map(String::from));
        self.style.line(&fields)
    }
}

/// Makes a slip that concerns one cell. `cells` is what the line then stands for.
fn slip_in_line(slip: Slip, fields: &mut Vec<String>, cells: &mut [u8], rng: &mut SmallRng) {
    let at = rng.random_range(0..fields.len());
    match slip {
        Slip::CellLost => drop(fields.remove(at)),
        Slip::CellAdded => fields.insert(at, "4".into()),
        Slip::CellBlanked => (fields[at], cells[at]) = (String::new(), 0),
        Slip::CellIsAWord => {
            fields[at] = (*["x", "oops", "#N/A", "2O"].choose(rng).unwrap()).into()
        }
        _ => {}
    }
}
