//! The board with a byte for each cell: the type and its conversions.

pub(super) mod axes;

use super::{Board, tiles};
use crate::{TileError, simd::small};
use core::cmp::Ordering;

/// A board of 16 exponent bytes, row by row, with tiles up to 2<sup>31</sup>.
///
/// It has [`Board`]'s operations and text form. It is ordered by `u128::from_le_bytes` of its
/// exponents, so that both `Ord` and [`canonical`](Self::canonical) commute with widening.
///
/// ```
/// use tilt2048::{Board, Direction, WideBoard};
///
/// let before: Board    = "32768 32768 2 0 / 0 0 0 0 / 0 0 0 0 / 0 0 0 0".parse()?;
/// let after: WideBoard = "65536     2 0 0 / 0 0 0 0 / 0 0 0 0 / 0 0 0 0".parse()?;
/// assert_eq!(WideBoard::from(before).tilt(Direction::Left), Ok(after));
/// assert!(Board::try_from(after).is_err());
/// # Ok::<(), tilt2048::ParseBoardError>(())
/// ```
// The bindings lend out memory that another thread may change after its check. So no `unsafe`
// code, and no index, may rely on the exponents being in range.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct WideBoard(pub(super) [u8; 16]);

impl WideBoard {
    /// The board with no tile, which is also the default.
    pub const EMPTY: WideBoard = WideBoard([0; 16]);

    /// The exponent of the top tile, 2<sup>31</sup>.
    pub const MAX_EXPONENT: u8 = 31;

    /// The board with these exponents, row by row.
    ///
    /// # Errors
    /// If an exponent is above 31.
    #[inline]
    pub fn from_exponents(exponents: [u8; 16]) -> Result<WideBoard, TileError> {
        tiles::from_exponents(exponents, WideBoard)
    }

    /// The exponents, row by row.
    #[inline]
    #[must_use]
    pub const fn to_exponents(self) -> [u8; 16] {
        self.0
    }

    /// The board with these tile values, where 0 is an empty cell.
    ///
    /// # Errors
    /// If a value is not a tile.
    #[inline]
    pub fn from_tiles(tiles: [[u32; 4]; 4]) -> Result<WideBoard, TileError> {
        tiles::from_tiles(tiles, WideBoard)
    }

    /// The tile values, where 0 is an empty cell.
    #[inline]
    #[must_use]
    pub fn to_tiles(self) -> [[u32; 4]; 4] {
        tiles::tiles_of(self)
    }

    /// The four packed rows from the top, each with its left cell in the lowest byte.
    #[inline]
    #[must_use]
    pub const fn rows(self) -> [u32; 4] {
        let bits = self.to_u128();
        [bits as u32, (bits >> 32) as u32, (bits >> 64) as u32, (bits >> 96) as u32]
    }

    #[inline]
    pub(super) const fn to_u128(self) -> u128 {
        u128::from_le_bytes(self.0)
    }

    /// `Board::try_from`, without the cost of an error.
    #[inline]
    pub(crate) fn packed(self) -> Option<Board> {
        let fits = !small::any_has(self.0, !Board::MAX_EXPONENT);
        fits.then(|| Board(small::to_nibbles(self.0)))
    }
}

impl Ord for WideBoard {
    #[inline]
    fn cmp(&self, other: &WideBoard) -> Ordering {
        self.to_u128().cmp(&other.to_u128())
    }
}

impl PartialOrd for WideBoard {
    #[inline]
    fn partial_cmp(&self, other: &WideBoard) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl From<Board> for WideBoard {
    #[inline]
    fn from(board: Board) -> WideBoard {
        WideBoard(small::from_nibbles(board.0))
    }
}

impl TryFrom<WideBoard> for Board {
    type Error = TileError;

    #[inline]
    fn try_from(board: WideBoard) -> Result<Board, TileError> {
        Board::from_exponents(board.0)
    }
}

impl TryFrom<[[u32; 4]; 4]> for WideBoard {
    type Error = TileError;

    #[inline]
    fn try_from(tiles: [[u32; 4]; 4]) -> Result<WideBoard, TileError> {
        Self::from_tiles(tiles)
    }
}

impl From<WideBoard> for [[u32; 4]; 4] {
    #[inline]
    fn from(board: WideBoard) -> [[u32; 4]; 4] {
        board.to_tiles()
    }
}
