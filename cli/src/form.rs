//! The text forms of a board.

/// `docs/command.md` describes each in full.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Form {
    /// Four rows of four cells, on four lines or split by "/", or 16 cells on one line
    Grid,
    /// A matrix, a flat list of 16, a list of matrices, or JSON Lines
    Json,
    /// 16 exponent digits in reading order, with g and h for 65536 and 131072
    Hex,
    /// The u64 in hexadecimal, with the top-left cell in the lowest nibble
    Bits,
}

/// The digit of each exponent in the `hex` form. `bits` has only the first 16.
pub const DIGITS: &[u8; 18] = b"0123456789abcdefgh";
