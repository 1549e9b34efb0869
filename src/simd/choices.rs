//! A small table from which each lane of a vector takes a value of its own.

use super::LANE;

/// Four values, stored as every pair of them, so that one load can fill two lanes. With AVX2 that
/// gains about 4% on a direction for each board.
#[repr(align(32))]
pub struct LaneChoices([[[[u8; LANE]; 2]; 4]; 4]);

impl LaneChoices {
    pub const fn new(values: [[u8; LANE]; 4]) -> LaneChoices {
        let mut pairs = [[[[0; LANE]; 2]; 4]; 4];
        let mut at = 0;
        while at < 16 {
            pairs[at / 4][at % 4] = [values[at / 4], values[at % 4]];
            at += 1;
        }
        LaneChoices(pairs)
    }

    #[inline(always)]
    pub fn pair(&self, first: usize, second: usize) -> &[[u8; LANE]; 2] {
        &self.0[first][second]
    }

    #[inline(always)]
    pub fn one(&self, choice: usize) -> &[u8; LANE] {
        &self.pair(0, choice)[1]
    }
}
