//! The methods that both board types share, as a trait.

use super::{Board, Trace, WideBoard};
use crate::{Cell, Cells, Direction, DirectionSet, Overflow, ParseBoardError, Symmetry, TileError};
use core::{fmt, hash::Hash, str::FromStr};

trait EitherBoard {}
impl EitherBoard for Board {}
impl EitherBoard for WideBoard {}

/// Declares the trait, and sends each method on to the board type's own of the same name.
macro_rules! shared_methods {
    (@impl $board:ident, $($name:ident($($this:ident)? | $($arg:ident: $type:ty),*) -> $out:ty;)*) => {
        impl AnyBoard for $board {
            const EMPTY: Self = $board::EMPTY;
            const MAX_EXPONENT: u8 = $board::MAX_EXPONENT;
            $(
                #[inline(always)]
                fn $name($($this,)? $($arg: $type),*) -> $out {
                    $board::$name($($this,)? $($arg),*)
                }
            )*
        }
    };
    ($($name:ident($($this:ident)? | $($arg:ident: $type:ty),*) -> $out:ty;)*) => {
        /// [`Board`] or [`WideBoard`], so that one search can serve both. This trait is sealed.
        ///
        /// For batches too, ask for `AnyBoard + BatchBoard`.
        ///
        /// ```
        /// use tilt2048::{AnyBoard, Board, WideBoard};
        ///
        /// fn best_tile<B: AnyBoard>(board: B) -> Option<u32> {
        ///     board.tilt_all().ok()?.into_iter().map(B::max_tile).max()
        /// }
        ///
        /// let text = "32768 32768 0 0 / 0 0 0 0 / 0 0 0 0 / 0 0 0 0";
        /// assert_eq!(best_tile(text.parse::<Board>()?), None);
        /// assert_eq!(best_tile(text.parse::<WideBoard>()?), Some(65536));
        /// # Ok::<(), tilt2048::ParseBoardError>(())
        /// ```
        #[allow(private_bounds)]
        pub trait AnyBoard:
            Copy + Eq + Ord + Hash + Default + Send + Sync + 'static
            + fmt::Debug + fmt::Display + FromStr<Err = ParseBoardError>
            + From<Board> + Into<WideBoard> + EitherBoard
        {
            /// The board with no tile.
            const EMPTY: Self;
            /// The exponent of the top tile.
            const MAX_EXPONENT: u8;
            $(
                #[doc = concat!("See [`Board::", stringify!($name), "`].")]
                #[must_use = "this returns its result, and changes nothing"]
                fn $name($($this,)? $($arg: $type),*) -> $out;
            )*
        }

        shared_methods!(@impl Board, $($name($($this)? | $($arg: $type),*) -> $out;)*);
        shared_methods!(@impl WideBoard, $($name($($this)? | $($arg: $type),*) -> $out;)*);
    };
}

shared_methods! {
    from_exponents(| exponents: [u8; 16]) -> Result<Self, TileError>;
    to_exponents(self |) -> [u8; 16];
    from_tiles(| tiles: [[u32; 4]; 4]) -> Result<Self, TileError>;
    to_tiles(self |) -> [[u32; 4]; 4];

    tilt(self | dir: Direction) -> Result<Self, Overflow>;
    tilt_capped(self | dir: Direction) -> Self;
    tilt_all(self |) -> Result<[Self; 4], Overflow>;
    tilt_all_capped(self |) -> [Self; 4];
    merged_tiles(self | dir: Direction) -> Result<Self, Overflow>;
    merged_tiles_capped(self | dir: Direction) -> Self;
    tilt_all_with_merged(self |) -> Result<([Self; 4], [Self; 4]), Overflow>;
    tilt_all_with_merged_capped(self |) -> ([Self; 4], [Self; 4]);
    trace(self | dir: Direction) -> Trace;
    trace_capped(self | dir: Direction) -> Trace;
    legal_moves(self |) -> DirectionSet;
    legal_moves_capped(self |) -> DirectionSet;

    exponent(self | cell: Cell) -> u8;
    tile(self | cell: Cell) -> u32;
    with_exponent(self | cell: Cell, exponent: u8) -> Result<Self, TileError>;
    with_tile(self | cell: Cell, value: u32) -> Result<Self, TileError>;
    empty_count(self |) -> u32;
    empty_mask(self |) -> u16;
    empty_cells(self |) -> Cells;
    pick_empty(self | fraction_of_65536: u16) -> Option<Cell>;
    max_exponent(self |) -> u8;
    max_tile(self |) -> u32;

    transformed(self | symmetry: Symmetry) -> Self;
    transposed(self |) -> Self;
    flipped_left_right(self |) -> Self;
    flipped_up_down(self |) -> Self;
    images(self |) -> [Self; 8];
    canonical(self |) -> Self;
    canonical_under(self | symmetry: Symmetry) -> Self;
    canonical_with_symmetry(self |) -> (Self, Symmetry);
}
