//! The eight ways to turn or mirror a board.

use super::{direction::Direction, direction_set::DirectionSet};

/// A rotation or reflection of the board. Tilting commutes with each of them:
///
/// ```
/// use tilt2048::{Board, Direction, Symmetry};
///
/// let board: Board = "2 2 0 0 / 0 4 0 0 / 0 0 0 0 / 0 0 0 8".parse()?;
/// let turn = Symmetry::Clockwise;
/// assert_eq!(Direction::Left.transformed(turn), Direction::Up);
/// assert_eq!(
///     board.transformed(turn).tilt_capped(Direction::Up).transformed(turn.inverse()),
///     board.tilt_capped(Direction::Left),
/// );
/// # Ok::<(), tilt2048::ParseBoardError>(())
/// ```
// The numbers are a recipe: transpose if bit 2, then flip left-right if bit 0, up-down if bit 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[repr(u8)]
pub enum Symmetry {
    /// No change.
    #[default]
    Identity = 0,
    /// Reverses each row.
    FlipLeftRight = 1,
    /// Reverses each column.
    FlipUpDown = 2,
    /// Turns by 180 degrees.
    HalfTurn = 3,
    /// Mirrors in the diagonal from the top left.
    Transpose = 4,
    /// Turns by 90 degrees: the top row becomes the right column.
    Clockwise = 5,
    /// Turns by 90 degrees: the top row becomes the left column.
    Anticlockwise = 6,
    /// Mirrors in the diagonal from the top right.
    AntiTranspose = 7,
}

impl Symmetry {
    /// All eight, in the order of their numbers.
    pub const ALL: [Symmetry; 8] = [
        Self::Identity,
        Self::FlipLeftRight,
        Self::FlipUpDown,
        Self::HalfTurn,
        Self::Transpose,
        Self::Clockwise,
        Self::Anticlockwise,
        Self::AntiTranspose,
    ];

    /// The symmetry that undoes this one.
    #[inline]
    #[must_use]
    pub const fn inverse(self) -> Symmetry {
        match self {
            Self::Clockwise => Self::Anticlockwise,
            Self::Anticlockwise => Self::Clockwise,
            own_inverse => own_inverse,
        }
    }

    /// Every other symmetry undoes itself.
    #[inline]
    pub(crate) const fn is_quarter_turn(self) -> bool {
        matches!(self, Self::Clockwise | Self::Anticlockwise)
    }

    #[inline]
    pub(crate) const fn transposes(self) -> bool {
        self as u8 & 4 != 0
    }

    /// The flip that follows any transpose: 0 for none, 1 for left-right, 2 for up-down, 3 for
    /// both.
    #[inline]
    pub(crate) const fn flips(self) -> usize {
        self as usize & 3
    }

    /// For each cell of the image, the index of the cell that it comes from.
    #[inline]
    pub(crate) const fn sources(self) -> [u8; 16] {
        const SOURCES: [[u8; 16]; 8] = {
            let mut sources = [[0; 16]; 8];
            let mut at = 0;
            while at < 8 * 16 {
                let symmetry = Symmetry::ALL[at / 16];
                let flipped = (at as u8 % 16) ^ [0b0000, 0b0011, 0b1100, 0b1111][symmetry.flips()];
                let transposed = flipped % 4 * 4 + flipped / 4;
                sources[at / 16][at % 16] =
                    if symmetry.transposes() { transposed } else { flipped };
                at += 1;
            }
            sources
        };
        SOURCES[self as usize]
    }

    /// The least of a board's images, and the first symmetry that gives it.
    #[inline]
    pub(crate) fn least<B: Ord + Copy>(images: [B; 8]) -> (B, Symmetry) {
        let mut best = (images[0], Self::Identity);
        for (image, symmetry) in images.into_iter().zip(Self::ALL) {
            if image < best.0 {
                best = (image, symmetry);
            }
        }
        best
    }
}

impl Direction {
    /// Where this direction points once the board is transformed by `symmetry`.
    #[inline]
    #[must_use]
    pub const fn transformed(self, symmetry: Symmetry) -> Direction {
        let vertical = self.is_vertical() != symmetry.transposes();
        let flipped = symmetry.flips() >> vertical as usize & 1 != 0;
        Self::ALL[2 * !vertical as usize + (self.is_reversed() != flipped) as usize]
    }
}

impl DirectionSet {
    /// Each member, [transformed](Direction::transformed) by `symmetry`.
    #[inline]
    #[must_use]
    pub fn transformed(self, symmetry: Symmetry) -> DirectionSet {
        self.iter().map(|dir| dir.transformed(symmetry)).collect()
    }
}
