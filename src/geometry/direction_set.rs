//! A set of directions in one byte.

use super::direction::Direction;
use core::{fmt, iter::FusedIterator};

/// A set of [`Direction`]s, such as a board's legal moves. The default is empty.
///
/// ```
/// use tilt2048::{Direction::*, DirectionSet};
///
/// let set: DirectionSet = [Right, Down].into_iter().collect();
/// assert_eq!(set.bits(), 0b1010);
/// assert!(set.contains(Down) && !set.contains(Up));
/// assert!(set.iter().eq([Down, Right]));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct DirectionSet(u8);

impl DirectionSet {
    /// No direction.
    pub const EMPTY: DirectionSet = DirectionSet(0);
    /// All four directions.
    pub const ALL: DirectionSet = DirectionSet(0b1111);

    /// For each set, its members in two bits each, the first lowest.
    pub(crate) const MEMBERS: [u8; 16] = {
        let (mut members, mut set) = ([0; 16], 1_usize);
        while set < 16 {
            members[set] = set.trailing_zeros() as u8 | members[set & (set - 1)] << 2;
            set += 1;
        }
        members
    };

    /// The set with these [`bits`](Self::bits), or `None` if any of the upper four is set.
    #[inline]
    #[must_use]
    pub const fn from_bits(bits: u8) -> Option<DirectionSet> {
        if bits <= Self::ALL.0 { Some(DirectionSet(bits)) } else { None }
    }

    #[inline]
    pub(crate) const fn from_low_bits(bits: u8) -> DirectionSet {
        DirectionSet(bits & Self::ALL.0)
    }

    /// Has bit `dir as u8` set for each member.
    #[inline]
    #[must_use]
    pub const fn bits(self) -> u8 {
        self.0
    }

    /// Whether `dir` is a member.
    #[inline]
    #[must_use]
    pub const fn contains(self, dir: Direction) -> bool {
        self.0 >> dir as u8 & 1 != 0
    }

    /// This set and `dir`.
    #[inline]
    #[must_use]
    pub const fn with(self, dir: Direction) -> DirectionSet {
        DirectionSet(self.0 | 1 << dir as u8)
    }

    /// Whether it has no member. A game with no legal move is over.
    #[inline]
    #[must_use]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The number of members.
    #[inline]
    #[must_use]
    pub const fn len(self) -> usize {
        // The constant has each set's count in a nibble, since the default x86-64 target has no
        // `popcnt`.
        (0x4332_3221_3221_2110_u64 >> (self.0 % 16 * 4) & 7) as usize
    }

    /// The member that a [pick](crate::batch#picks) names, or `None` if the set is empty.
    ///
    /// ```
    /// use tilt2048::{Direction::*, DirectionSet};
    ///
    /// let set = DirectionSet::from_iter([Down, Right]);
    /// assert_eq!((set.pick(32767), set.pick(32768)), (Some(Down), Some(Right)));
    /// assert_eq!(DirectionSet::EMPTY.pick(0), None);
    /// ```
    #[inline]
    #[must_use]
    pub fn pick(self, fraction_of_65536: u16) -> Option<Direction> {
        let rank = (usize::from(fraction_of_65536) * self.len()) >> 16;
        let member = Self::MEMBERS[usize::from(self.0 % 16)] >> (2 * rank);
        Direction::from_index(member % 4).filter(|_| !self.is_empty())
    }

    /// The members, in the order of [`Direction::ALL`].
    #[inline]
    pub const fn iter(self) -> Directions {
        Directions(self)
    }
}

impl fmt::Debug for DirectionSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}

impl FromIterator<Direction> for DirectionSet {
    fn from_iter<I: IntoIterator<Item = Direction>>(dirs: I) -> DirectionSet {
        dirs.into_iter().fold(Self::EMPTY, Self::with)
    }
}

impl IntoIterator for DirectionSet {
    type Item = Direction;
    type IntoIter = Directions;

    #[inline]
    fn into_iter(self) -> Directions {
        self.iter()
    }
}

/// An iterator over a [`DirectionSet`].
#[derive(Clone, Debug)]
#[must_use]
pub struct Directions(DirectionSet);

impl Iterator for Directions {
    type Item = Direction;

    #[inline]
    fn next(&mut self) -> Option<Direction> {
        let bits = self.0.0;
        let dir = Direction::from_index(bits.trailing_zeros() as u8)?;
        self.0.0 = bits & (bits - 1);
        Some(dir)
    }

    /// Takes constant time, with no branch on `n`, which a rollout draws at random.
    #[inline]
    fn nth(&mut self, n: usize) -> Option<Direction> {
        /// For each set, what is left of it without its first 0 to 4 members.
        static SKIPPED: [[u8; 5]; 16] = {
            let mut skipped = [[0; 5]; 16];
            let mut at = 0;
            while at < 16 * 5 {
                let (set, n) = (at / 5, at % 5);
                let before = if n == 0 { set as u8 } else { skipped[set][n - 1] };
                skipped[set][n] = if n == 0 { before } else { before & before.wrapping_sub(1) };
                at += 1;
            }
            skipped
        };
        self.0.0 = SKIPPED[usize::from(self.0.0 % 16)][n.min(4)];
        self.next()
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.len(), Some(self.0.len()))
    }
}

impl ExactSizeIterator for Directions {}
impl FusedIterator for Directions {}
