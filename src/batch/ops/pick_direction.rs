//! The member of each set of directions that a pick names.

use crate::batch::driver::Operation;
use crate::batch::entry::compiled_here;
use crate::batch::slices::{Place, Sink, Source, from_lane, separate};
use crate::batch::{Backend, BatchError, Slot, error::check_length};
use crate::simd::{Elementwise, Simd, Vector};
use crate::{Direction, DirectionSet};

impl Backend {
    /// [`batch::pick_direction`](crate::batch::pick_direction) on this back end.
    #[inline]
    pub fn pick_direction(
        self,
        sets: &[DirectionSet],
        fractions_of_65536: &[u16],
        out: &mut [impl Slot<Direction>],
    ) -> Result<(), BatchError> {
        let (sets, out) = separate(sets, out)?;
        check_length("picks", sets.len(), fractions_of_65536.len())?;
        enter(self, sets, Source::new(fractions_of_65536), out)
    }
}

compiled_here! {
    fn enter(on: Backend, sets: Source<DirectionSet>, picks: Source<u16>, out: Sink<Direction>) {
        on.dispatch(PickDirection { picks }, sets, out)
    }
}

#[derive(Clone, Copy)]
struct PickDirection<'a> {
    picks: Source<'a, u16>,
}

const COUNTS: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];

impl Operation<DirectionSet> for PickDirection<'_> {
    const STEP: usize = 8;
    type Output = Direction;

    #[cfg_attr(optimised, inline(always))]
    fn step<S: Simd>(
        self,
        simd: S,
        sets: Source<DirectionSet>,
        out: Sink<Direction>,
        at: Place,
    ) -> bool {
        let (sets, zero) = (simd.lanes(|lane| sets.bytes::<8>(8 * lane)), simd.splat(0));
        let [picks] = self.picks.part(at.index, Self::STEP * S::LANES).load(simd);
        let ranks = simd.repeat(COUNTS).shuffle(sets).zip_8(zero)[0].mul_high_16(picks);
        let places =
            simd.repeat(0xC0_30_0C_03_u128.to_le_bytes()).shuffle(ranks.pack_nibbles(zero));
        let member = simd.repeat(DirectionSet::MEMBERS).shuffle(sets).and(places);
        // Wherever in its byte the member is, this brings it to the lowest two bits.
        let member = member.or(member.shift_right_32(4));
        let dirs = member.or(member.shift_right_32(2));
        for lane in 0..S::LANES {
            out.set_low_bits(at.index + 8 * lane, from_lane::<[u64; 2], _, 1>([dirs], lane)[0]);
        }
        true
    }

    #[inline(always)]
    fn fallback(
        self,
        set: DirectionSet,
        out: Sink<Direction>,
        index: usize,
    ) -> Result<(), BatchError> {
        out.set(index, set.pick(self.picks.get(index)).unwrap_or(Direction::Up));
        Ok(())
    }
}
