//! `--check`: takes the boards as the successive positions of games, and judges each step.

use crate::fault::{Fault, counted};
use crate::read::{Entry, Move};
use crate::{Settings, packed};
use anstyle::{AnsiColor, Style};
use std::fmt::Write;
use tilt2048::{Direction, WideBoard};

/// So many wrong steps are drawn. The rest get a line each.
const MOST_DRAWN: usize = 10;

#[derive(Clone, Copy, PartialEq)]
enum Step {
    /// A tilt and its new tile.
    Move,
    /// A tilt alone. Its new tile must come next.
    Tilt,
    /// The new tile of a tilt, or one of a game's first tiles.
    NewTile,
    Repeat,
    NewGame,
}

/// What the last board still waits for.
#[derive(Clone, Copy, PartialEq)]
enum Stage {
    /// The game has had no move, so its first tiles may still come.
    Opening,
    Move,
    NewTile,
    /// After a wrong step that may have been half a move.
    Either,
}

pub struct Checker<'a> {
    settings: &'a Settings,
    last: Option<Entry>,
    stage: Stage,
    /// Whether any move has come in two halves.
    has_halves: bool,
    boards: usize,
    games: usize,
    right_moves: usize,
    wrong_steps: usize,
    /// The wrong steps that another move than the recorded one would explain.
    other_moves: usize,
    pub report: String,
}

impl<'a> Checker<'a> {
    pub fn new(settings: &'a Settings) -> Checker<'a> {
        Checker {
            settings,
            last: None,
            stage: Stage::Opening,
            has_halves: false,
            boards: 0,
            games: 0,
            right_moves: 0,
            wrong_steps: 0,
            other_moves: 0,
            report: String::new(),
        }
    }

    pub fn take(&mut self, entry: &Entry) -> Result<(), Fault> {
        if self.settings.capped {
            packed(entry)?;
        }
        self.boards += 1;
        let Some(last) = self.last.replace(*entry) else {
            self.stage = if is_start(entry.board) { Stage::Opening } else { Stage::Move };
            self.games = 1;
            return Ok(());
        };
        let step = self.step(last.board, last.dir, entry.board);
        self.has_halves |= step == Some(Step::Tilt);
        match step {
            Some(Step::Move | Step::Tilt) => self.right_moves += 1,
            Some(Step::NewGame) => self.games += 1,
            Some(Step::NewTile | Step::Repeat) => {}
            None if last.dir == Move::Unknown && self.fits_some_move(last.board, entry.board) => {
                let found = "the game goes on after a move that is no direction";
                return Err(self.settings.reading.dir_names.fault(last.line, found));
            }
            None => self.wrong(&last, entry),
        }
        self.stage = match (step, self.stage) {
            (Some(Step::Repeat), stage) | (Some(Step::NewTile), stage @ Stage::Opening) => stage,
            (Some(Step::Move | Step::NewTile), _) => Stage::Move,
            (Some(Step::Tilt), _) => Stage::NewTile,
            (Some(Step::NewGame), _) => Stage::Opening,
            (None, _) if self.has_halves || sum(last.board) == sum(entry.board) => Stage::Either,
            (None, _) => Stage::Move,
        };
        Ok(())
    }

    /// The right step that leads from `before` to `after`, if there is one.
    fn step(&self, before: WideBoard, recorded: Move, after: WideBoard) -> Option<Step> {
        let dirs = allowed(&recorded);
        if before == after {
            let moves_nothing = |dir| self.tilt(before, dir) == Some(before);
            return match recorded {
                Move::Named(dir) if self.stage != Stage::NewTile && !moves_nothing(dir) => None,
                _ => Some(Step::Repeat),
            };
        }
        let may_gain_a_tile = match self.stage {
            Stage::Opening => {
                is_start(after) && (tile_count(before) < 2 || !matches!(recorded, Move::Named(_)))
            }
            Stage::NewTile | Stage::Either => true,
            Stage::Move => false,
        };
        let is_new_tile = may_gain_a_tile && has_one_new_tile(before, after);
        // A lone tile's move can look like a game's second tile.
        let awaits_a_tile = match self.stage {
            Stage::Opening => tile_count(before) < 2 && !matches!(recorded, Move::Named(_)),
            stage => stage == Stage::NewTile,
        };
        if is_new_tile && awaits_a_tile {
            return Some(Step::NewTile);
        }
        if self.stage != Stage::NewTile && recorded != Move::Unknown {
            for tilted in dirs.iter().filter_map(|&dir| self.tilt(before, dir)) {
                if tilted != before && has_one_new_tile(tilted, after) {
                    return Some(Step::Move);
                } else if tilted == after {
                    return Some(Step::Tilt);
                }
            }
        }
        if is_new_tile { Some(Step::NewTile) } else { is_start(after).then_some(Step::NewGame) }
    }

    fn fits_some_move(&self, before: WideBoard, after: WideBoard) -> bool {
        matches!(self.step(before, Move::Missing, after), Some(Step::Move | Step::Tilt))
    }

    /// `None` if two of the largest tiles would merge.
    #[inline]
    fn tilt(&self, board: WideBoard, dir: Direction) -> Option<WideBoard> {
        match self.settings.capped {
            true => Some(tilt2048::Board::try_from(board).ok()?.tilt_capped(dir).into()),
            false => board.tilt(dir).ok(),
        }
    }

    fn wrong(&mut self, before: &Entry, found: &Entry) {
        self.wrong_steps += 1;
        self.other_moves += usize::from(self.fits_some_move(before.board, found.board));

        let why = match before.dir {
            _ if self.stage == Stage::NewTile => "the tilt before it got no new 2 or 4".into(),
            _ if has_one_new_tile(before.board, found.board) => {
                "a new tile came, but nothing moved".into()
            }
            Move::Named(dir) => format!("this is not {dir} with one new 2 or 4"),
            _ => "this is no tilt with one new 2 or 4".into(),
        };
        let (name, from, to) = (&self.settings.input_name, before.line, found.line);
        let _ = writeln!(self.report, "{name}, line {from} to line {to}: {why}");
        if self.wrong_steps <= MOST_DRAWN {
            let (title, expected) = self.expected(before, found.board);
            self.draw(["before", &title, "found"], [before.board, expected, found.board]);
        }
    }

    /// The board to draw beside the one found, and its title.
    fn expected(&self, before: &Entry, found: WideBoard) -> (String, WideBoard) {
        let dirs = if self.stage == Stage::NewTile { &[] } else { allowed(&before.dir) };
        let tilts = dirs.iter().filter_map(|&dir| Some((dir, self.tilt(before.board, dir)?)));
        let nearest = tilts.min_by_key(|&(_, tilted)| differences(tilted, found).count());
        match (nearest, before.dir) {
            (Some((dir, tilted)), Move::Named(_)) => (dir.to_string(), tilted),
            (Some((dir, tilted)), _) => (format!("{dir} (nearest)"), tilted),
            (None, _) => ("no tilt".into(), before.board),
        }
    }

    /// Draws the boards side by side, and marks where the last two differ.
    fn draw(&mut self, titles: [&str; 3], boards: [WideBoard; 3]) {
        let numbers = boards.map(|board| match self.settings.reading.exponents {
            true => board.to_exponents().map(u32::from),
            false => std::array::from_fn(|at| board.to_tiles()[at / 4][at % 4]),
        });
        let digits = numbers.as_flattened().iter().map(|number| number.to_string().len()).max();
        let width = digits.unwrap_or_default().max(2);
        let marked =
            if self.settings.colour { AnsiColor::Red.on_default().bold() } else { Style::new() };
        let cell = |board: usize, at: usize| {
            let number = numbers[board][at];
            match board > 0 && numbers[1][at] != numbers[2][at] {
                true => format!("{marked}{number:width$}*{marked:#} "),
                false => format!("{number:width$}  "),
            }
        };
        let mut lines = vec![titles.map(|title| format!("{title:0$}", 4 * (width + 2)))];
        for row in 0..4 {
            lines.push(
                [0, 1, 2].map(|board| (0..4).map(|col| cell(board, 4 * row + col)).collect()),
            );
        }
        for line in lines {
            let _ = writeln!(self.report, "    {}", line.join("|  ").trim_end());
        }
        self.report.push('\n');
    }

    /// Adds the summary. Returns the numbers of right moves and of wrong steps.
    pub fn finish(&mut self) -> (usize, usize) {
        let counts = [
            counted(self.boards, "board"),
            counted(self.games, "game"),
            counted(self.right_moves, "right move"),
            counted(self.wrong_steps, "wrong step"),
        ];
        if self.wrong_steps > self.right_moves {
            self.report += match 2 * self.other_moves > self.wrong_steps {
                true => {
                    "Most steps are wrong, but fit another move: --dir-names may have another order.\n"
                }
                false => "Most steps are wrong: the boards may not be consecutive.\n",
            };
        }
        let _ = writeln!(self.report, "{}", counts.join(", "));
        (self.right_moves, self.wrong_steps)
    }
}

/// The directions that a move may have had.
fn allowed(recorded: &Move) -> &[Direction] {
    match recorded {
        Move::Named(dir) => std::slice::from_ref(dir),
        Move::Missing | Move::Unknown => &Direction::ALL,
    }
}

/// The exponents of the cells in which two boards differ.
fn differences(first: WideBoard, second: WideBoard) -> impl Iterator<Item = (u8, u8)> {
    first.to_exponents().into_iter().zip(second.to_exponents()).filter(|(a, b)| a != b)
}

/// Whether `after` is `before` with a 2 or a 4 in one empty cell.
///
/// With [`differences`], a whole check takes a fifth longer.
#[inline]
fn has_one_new_tile(before: WideBoard, after: WideBoard) -> bool {
    let [before, after] = [before, after].map(|board| u128::from_le_bytes(board.to_exponents()));
    let first_changed = (before ^ after).trailing_zeros() / 8 % 16;
    let shift = 8 * first_changed;
    matches!((before ^ after) >> shift, 1 | 2) && (before >> shift) as u8 == 0
}

fn tile_count(board: WideBoard) -> usize {
    16 - board.empty_cells().count()
}

fn sum(board: WideBoard) -> u64 {
    board.to_tiles().into_iter().flatten().map(u64::from).sum()
}

/// Whether a game could begin with it.
fn is_start(board: WideBoard) -> bool {
    tile_count(board) <= 3 && sum(board) <= 12
}
