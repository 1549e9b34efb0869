//! The text form of both board types.

use super::{AnyBoard, Board, WideBoard};
use crate::{Cell, TileError, excerpt::Excerpt};
use core::{fmt, str::FromStr};

type Tiles = [[u32; 4]; 4];

fn write_rows(f: &mut fmt::Formatter<'_>, tiles: Tiles, gap: &str, width: usize) -> fmt::Result {
    for (row, [a, b, c, d]) in tiles.into_iter().enumerate() {
        let gap = if row == 0 { "" } else { gap };
        write!(f, "{gap}{a:width$} {b:width$} {c:width$} {d:width$}")?;
    }
    Ok(())
}

fn write_aligned(f: &mut fmt::Formatter<'_>, board: impl AnyBoard) -> fmt::Result {
    write_rows(f, board.to_tiles(), "\n", board.max_tile().max(1).ilog10() as usize + 1)
}

fn write_named(f: &mut fmt::Formatter<'_>, name: &str, tiles: Tiles) -> fmt::Result {
    write!(f, "{name}(")?;
    write_rows(f, tiles, " / ", 0)?;
    f.write_str(")")
}

fn parse<B: AnyBoard>(text: &str) -> Result<B, Problem> {
    let rows = text.split(['\n', '/']).filter(|row| !row.trim().is_empty());
    let row_count = rows.clone().count();
    let mut tiles = Tiles::default();
    let expected = match row_count {
        1 => 16,
        4 => 4,
        found => return Err(Problem::RowCount { found }),
    };
    for (row, row_text) in rows.enumerate() {
        let found = row_text.split_whitespace().count();
        if found != expected {
            return Err(Problem::CellCount { row, found, expected });
        }
        for (place, word) in row_text.split_whitespace().enumerate() {
            let cell = Cell::wrapping(4 * row + place);
            let not_a_number = |_| Problem::NotANumber { cell, word: Excerpt::new(word) };
            tiles[cell.row()][cell.col()] = word.parse().map_err(not_a_number)?;
        }
    }
    B::from_tiles(tiles).map_err(Problem::Tile)
}

/// Four aligned rows of tile values, with no line break after the last.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_aligned(f, *self)
    }
}

/// The tile values on one line, with `/` between rows.
impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_named(f, "Board", self.to_tiles())
    }
}

/// Reads tile values split by white space: four rows, on four lines or split by `/`, or 16 values
/// on one line.
impl FromStr for Board {
    type Err = ParseBoardError;

    fn from_str(text: &str) -> Result<Board, ParseBoardError> {
        parse(text).map_err(ParseBoardError)
    }
}

/// As for [`Board`].
impl fmt::Display for WideBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_aligned(f, *self)
    }
}

/// As for [`Board`].
impl fmt::Debug for WideBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_named(f, "WideBoard", self.to_tiles())
    }
}

/// As for [`Board`].
impl FromStr for WideBoard {
    type Err = ParseBoardError;

    fn from_str(text: &str) -> Result<WideBoard, ParseBoardError> {
        parse(text).map_err(ParseBoardError)
    }
}

/// The text is not a board. The message says why and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParseBoardError(Problem);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Problem {
    RowCount { found: usize },
    CellCount { row: usize, found: usize, expected: usize },
    NotANumber { cell: Cell, word: Excerpt },
    Tile(TileError),
}

impl fmt::Display for ParseBoardError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Problem::RowCount { found } => write!(f, "expected 4 rows, found {found}"),
            Problem::CellCount { row, found, expected: 4 } => {
                write!(f, "row {row} (from 0): expected 4 cells, found {found}")
            }
            Problem::CellCount { found, .. } => {
                write!(f, "expected 4 rows, or 16 cells on one line; found one line of {found}")
            }
            Problem::NotANumber { cell, word } => {
                write!(f, "{cell} (from 0): expected 0 or a tile up to 2147483648, found {word:?}")
            }
            Problem::Tile(error) => error.fmt(f),
        }
    }
}

impl core::error::Error for ParseBoardError {}
