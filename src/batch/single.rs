//! One board at a time, for either type and either rule: the fallback, and the ends of slices.

use crate::{Board, Direction, DirectionSet, WideBoard};

/// `None` is an overflow.
pub(super) trait Single: Copy {
    fn tilt_one<const CAPPED: bool>(self, dir: Direction) -> Option<Self>;
    fn tilt_all_one<const CAPPED: bool>(self) -> Option<[Self; 4]>;
    fn merged_one<const CAPPED: bool>(self, dir: Direction) -> Option<Self>;
    fn legal_moves_one<const CAPPED: bool>(self) -> DirectionSet;
    fn canonical_one(self) -> Self;
}

macro_rules! single {
    ($board:ty) => {
        impl Single for $board {
            #[inline(always)]
            fn tilt_one<const CAPPED: bool>(self, dir: Direction) -> Option<Self> {
                if CAPPED { Some(self.tilt_capped(dir)) } else { self.tilt(dir).ok() }
            }

            #[inline(always)]
            fn tilt_all_one<const CAPPED: bool>(self) -> Option<[Self; 4]> {
                if CAPPED { Some(self.tilt_all_capped()) } else { self.tilt_all().ok() }
            }

            #[inline(always)]
            fn merged_one<const CAPPED: bool>(self, dir: Direction) -> Option<Self> {
                if CAPPED {
                    Some(self.merged_tiles_capped(dir))
                } else {
                    self.merged_tiles(dir).ok()
                }
            }

            #[inline(always)]
            fn legal_moves_one<const CAPPED: bool>(self) -> DirectionSet {
                if CAPPED { self.legal_moves_capped() } else { self.legal_moves() }
            }

            #[inline(always)]
            fn canonical_one(self) -> Self {
                self.canonical()
            }
        }
    };
}

single!(Board);
single!(WideBoard);
