//! Two vectors as one of twice the lanes.
//!
//! A long chain of dependent instructions is too long for a CPU to overlap with the next one. Running
//! it on pairs interleaves two chains. That gains about 4% on a direction for each board and on
//! canonical forms with AVX2, and 11% on canonical forms with SSSE3. It loses on one direction.

use super::{Elementwise, LANE, LaneChoices, Simd, Vector};

#[derive(Clone, Copy)]
pub struct Twice<S>(pub S);

impl<S: Simd> Simd for Twice<S> {
    type Vector = [S::Vector; 2];

    #[inline(always)]
    fn lanes<'a>(self, lane: impl Fn(usize) -> &'a [u8; LANE]) -> Self::Vector {
        [self.0.lanes(&lane), self.0.lanes(|number| lane(S::LANES + number))]
    }

    #[inline(always)]
    fn choose(self, choices: &LaneChoices, choose: impl Fn(usize) -> usize) -> Self::Vector {
        [self.0.choose(choices, &choose), self.0.choose(choices, |lane| choose(S::LANES + lane))]
    }
}

macro_rules! on_both {
    ($($name:ident($($other:ident),*)),*) => {$(
        #[inline(always)]
        fn $name(self, $($other: Self),*) -> Self {
            [self[0].$name($($other[0]),*), self[1].$name($($other[1]),*)]
        }
    )*};
    (pairs: $($name:ident),*) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> [Self; 2] {
            let (first, second) = (self[0].$name(other[0]), self[1].$name(other[1]));
            [[first[0], second[0]], [first[1], second[1]]]
        }
    )*};
    (shifts: $($name:ident),*) => {$(
        #[inline(always)]
        fn $name(self, bits: i32) -> Self {
            [self[0].$name(bits), self[1].$name(bits)]
        }
    )*};
}

impl<V: Elementwise> Elementwise for [V; 2] {
    on_both!(and(b), or(b), xor(b), and_not(b), eq(b));
    on_both!(select(set, clear), clear_where(mask), keep_where_nonzero(b));
}

impl<V: Vector> Vector for [V; 2] {
    on_both!(sub(b), eq_32(b), eq_64(b), max_32(b), increment_where(mask));
    on_both!(shuffle(indices), pack_nibbles(b));
    on_both!(pairs: zip_8, zip_16, zip_32, zip_64, unzip_32);
    on_both!(shifts: shift_left_32, shift_right_32);

    #[inline(always)]
    fn intersects(self, other: Self) -> bool {
        let common = self.and(other);
        let common = common[0].or(common[1]);
        common.intersects(common)
    }

    #[inline(always)]
    unsafe fn store_lanes(self, lane: impl Fn(usize) -> *mut u8) {
        // SAFETY: the caller vouches for the address of every lane.
        unsafe {
            self[0].store_lanes(&lane);
            self[1].store_lanes(|number| lane(size_of::<V>() / LANE + number));
        }
    }

    #[inline(always)]
    fn weave_lanes(self, _width: usize) -> Self {
        unreachable!("nothing that weaves lanes runs on pairs")
    }

    #[inline(always)]
    fn settle(self) {
        self[0].settle();
        self[1].settle();
    }

    #[inline(always)]
    unsafe fn stream(self, to: *mut Self) {
        // SAFETY: the caller vouches for the pair's address, and so for each half's.
        unsafe {
            self[0].stream(to.cast());
            self[1].stream(to.cast::<V>().add(1));
        }
    }
}
