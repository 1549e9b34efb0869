//! The four sides that a board can be tilted toward.

use crate::excerpt::Excerpt;
use core::{fmt, str::FromStr};

/// The side that the tiles slide toward.
///
/// ```
/// use tilt2048::Direction;
///
/// assert_eq!(" LEFT ".parse(), Ok(Direction::Left));
/// assert_eq!(Direction::Left.to_string(), "left");
/// assert_eq!(Direction::from_index(2), Some(Direction::Left));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[repr(u8)]
pub enum Direction {
    /// Toward row 0.
    Up = 0,
    /// Toward row 3.
    Down = 1,
    /// Toward column 0.
    Left = 2,
    /// Toward column 3.
    Right = 3,
}

impl Direction {
    /// Up, down, left, right: the order of their numbers.
    pub const ALL: [Direction; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// The direction whose `dir as u8` is `index`, if there is one.
    #[inline]
    #[must_use]
    pub const fn from_index(index: u8) -> Option<Direction> {
        // The compiler turns this into a plain cast. A look-up in `ALL` would remain a load from
        // memory.
        match index {
            0 => Some(Self::Up),
            1 => Some(Self::Down),
            2 => Some(Self::Left),
            3 => Some(Self::Right),
            _ => None,
        }
    }

    /// The name in lower case.
    #[must_use]
    pub const fn name(self) -> &'static str {
        ["up", "down", "left", "right"][self as usize]
    }

    #[inline]
    pub(crate) const fn is_vertical(self) -> bool {
        matches!(self, Self::Up | Self::Down)
    }

    /// Whether tiles move toward index 3 of their row or column.
    #[inline]
    pub(crate) const fn is_reversed(self) -> bool {
        matches!(self, Self::Down | Self::Right)
    }

    /// The index of the cell at `place` along `line`, where tiles slide toward place 0.
    #[inline(always)]
    pub(crate) const fn cell_index(self, line: usize, place: usize) -> usize {
        let place = if self.is_reversed() { 3 - place } else { place };
        if self.is_vertical() { 4 * place + line } else { 4 * line + place }
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Reads a name in any letter case, with or without white space around it.
impl FromStr for Direction {
    type Err = ParseDirectionError;

    #[inline(always)]
    fn from_str(text: &str) -> Result<Direction, ParseDirectionError> {
        #[inline(never)]
        fn loosely(text: &str) -> Result<Direction, ParseDirectionError> {
            let name = text.trim();
            let is_named = |dir: &Direction| dir.name().eq_ignore_ascii_case(name);
            Direction::ALL
                .into_iter()
                .find(is_named)
                .ok_or_else(|| ParseDirectionError(Excerpt::new(name)))
        }
        // For a literal name, this costs nothing at run time.
        match text {
            "up" => Ok(Self::Up),
            "down" => Ok(Self::Down),
            "left" => Ok(Self::Left),
            "right" => Ok(Self::Right),
            _ => loosely(text),
        }
    }
}

/// The text names no [`Direction`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParseDirectionError(Excerpt);

impl fmt::Display for ParseDirectionError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "unknown direction {:?}: expected up, down, left or right", self.0)
    }
}

impl core::error::Error for ParseDirectionError {}
