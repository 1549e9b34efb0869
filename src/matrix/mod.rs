//! The whole job in one call, on a matrix of tile values.

mod arguments;
mod error;
mod integer;

pub use error::{Error, RangeError, ShapeError};

use crate::board::tiles::bits_of_no_tile;
use crate::simd::{Elementwise, small::Words};
use crate::vector_rule::{Encoding, merge, reverse_if};
use crate::{Cell, Direction, Overflow, WideBoard};
use arguments::{DirectionOrName, Matrix};
use integer::Integer;

/// Tilts a 4x4 matrix of tile values, where 0 is an empty cell.
///
/// - `board` is an array or a `Vec` of four rows, of any integer type. You get the same type back.
///   Pass `&mut board` to tilt it in place.
/// - `dir` is a [`Direction`] or its name: `up`, `down`, `left` or `right`, in any letter case,
///   with or without spaces around it.
///
/// ```
/// let before = [[2, 0, 0, 32768],
///               [2, 0, 0, 32768],
///               [2, 0, 4,     0],
///               [0, 0, 0,     0]];
/// let after  = [[4, 0, 4, 65536],
///               [2, 0, 0,     0],
///               [0, 0, 0,     0],
///               [0, 0, 0,     0]];
/// assert_eq!(tilt2048::tilt(before, "Up"), Ok(after));
/// ```
///
/// ```
/// use tilt2048::{Direction, tilt};
///
/// let mut board: Vec<Vec<u64>> = vec![vec![2, 2, 4, 0]; 4];
/// tilt(&mut board, Direction::Right)?;
/// assert_eq!(board[0], [0, 0, 4, 4]);
/// # Ok::<(), tilt2048::Error>(())
/// ```
///
/// # Errors
/// The [`Error`] names the place, and a borrowed matrix is left as it was, if:
/// - `dir` is not a direction;
/// - the matrix is not 4x4;
/// - a cell is neither 0 nor a power of two from 2 to 2<sup>31</sup>;
/// - a merged tile would pass 2<sup>31</sup>, or would not fit your integer type.
// Always inlined, so that a literal direction costs nothing: about 25% of the call.
#[inline(always)]
pub fn tilt<M, Row, Tile>(mut board: M, dir: impl DirectionOrName) -> Result<M, Error>
where
    M: Matrix<Row, Tile>,
    Tile: Integer,
{
    // Only `fault` makes errors. One made here would share its bytes with the matrix in the
    // `Result`, and the compiler would take the rows apart, which doubles the call's time.
    let is_done = match (board.rows(), dir.direction()) {
        (Ok(rows), Ok(dir)) => try_tilt(rows, dir),
        _ => false,
    };
    if is_done { Ok(board) } else { Err(fault(board, dir)) }
}

/// Returns false, and changes nothing, if anything is wrong.
#[inline(always)]
fn try_tilt<T: Integer>([a, b, c, d]: [&mut [T; 4]; 4], dir: Direction) -> bool {
    let cells = [*a, *b, *c, *d];
    if cells.as_flattened().iter().fold(false, |any, cell| any | cell.loses_bits()) {
        return false;
    }
    let load = |row: &[T; 4]| Words::new(T::to_words(*row));
    let rows = [load(a), load(b), load(c), load(d)];
    let turn = |lines| if dir.is_vertical() { lines } else { Words::transpose(lines) };
    let merged = merge(TileValues, reverse_if(dir.is_reversed(), turn(rows)));
    let tilted = turn(reverse_if(dir.is_reversed(), merged.toward_first().tilted));

    // Bits above the top tile come from a negative number.
    let above_top = Words::new([u32::MAX << T::TOP_EXPONENT << 1; 4]);
    let bad_bits = |row: Words| bits_of_no_tile(row).or(row.and(above_top));
    let overflows = merged.overflow_bits.and(Words::new([1 << T::TOP_EXPONENT; 4]));
    if !rows.into_iter().fold(overflows, |faults, row| faults.or(bad_bits(row))).is_zero() {
        return false;
    }
    let store = |row: usize| T::from_words(tilted[row].to_array());
    [*a, *b, *c, *d] = [store(0), store(1), store(2), store(3)];
    true
}

/// What is wrong and where, once a faster check has found that something is.
#[cold]
#[inline(never)]
fn fault<Row, T: Integer>(mut board: impl Matrix<Row, T>, dir: impl DirectionOrName) -> Error {
    let mut overflow = || {
        let dir = dir.direction()?;
        let cells = board.rows().map_err(Error::Shape)?;
        let mut tiles = [[0; 4]; 4];
        for cell in Cell::all() {
            tiles[cell.row()][cell.col()] =
                cells[cell.row()][cell.col()].checked_word(cell).map_err(Error::Range)?;
        }
        let board = WideBoard::from_tiles(tiles)?;
        Ok(Overflow::locate(board, dir, T::TOP_EXPONENT))
    };
    overflow().map_or_else(|error| error, Error::Overflow)
}

/// The rows of a matrix already are four vectors, so the rule runs on the values themselves.
#[derive(Clone, Copy)]
struct TileValues;

impl Encoding<Words> for TileValues {
    const CAPPED: bool = false;

    #[inline(always)]
    fn mergeable(self, cells: Words) -> Words {
        cells.or(cells.eq_zero())
    }

    #[inline(always)]
    fn grow_where(self, cells: Words, mask: Words) -> [Words; 2] {
        let growing = cells.and(mask);
        [cells.wrapping_add(growing), growing]
    }
}
