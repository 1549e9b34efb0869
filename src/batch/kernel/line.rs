//! The rule for many lines at once: byte `i` of four vectors is one line.

use super::{Block, Layout};
use crate::batch::isa::{Simd, Vector};

pub struct Outcome<S: Simd> {
    pub tilted: Block<S>,
    /// Only the tiles that merging made. The compiler drops this work where it is not read.
    pub merged: Block<S>,
    /// The bitwise union of every cell that may have grown, which shows an overflow.
    pub union: S::Vector,
}

/// Tilts toward the first vector or, if `reversed`, toward the last.
#[cfg_attr(optimised, inline(always))]
pub fn tilt<S: Simd, B: Layout, const CAPPED: bool>(
    simd: S,
    line: Block<S>,
    reversed: bool,
) -> Outcome<S> {
    let [a, b, c, d] = close_gaps(simd, reverse_if(reversed, line));

    // Every pair of neighbours includes `b` or `d`, so only those two need the check.
    let b_mergeable = B::mergeable::<S, CAPPED>(simd, b);
    let merge_ab = a.eq(b_mergeable);
    let merge_bc = c.eq(b_mergeable).and_not(merge_ab);
    let merge_cd = c.eq(B::mergeable::<S, CAPPED>(simd, d)).and_not(merge_bc);

    let (a, b, c, d) = (
        a.increment_where(merge_ab),
        b.increment_where(merge_bc),
        c.increment_where(merge_cd),
        d.clear_where(merge_cd),
    );
    let merge_before_c = merge_ab.or(merge_bc);
    let tilted =
        [a, merge_ab.select(c, b), merge_before_c.select(d, c), d.clear_where(merge_before_c)];
    let merged = [
        a.and(merge_ab),
        tilted[1].and(merge_bc.or(merge_ab.and(merge_cd))),
        c.and(merge_cd.and_not(merge_ab)),
        simd.splat(0),
    ];
    Outcome {
        tilted: reverse_if(reversed, tilted),
        merged: reverse_if(reversed, merged),
        union: a.or(b).or(c),
    }
}

/// From the far end: wherever a cell is empty, everything behind it moves up by one.
#[cfg_attr(optimised, inline(always))]
fn close_gaps<S: Simd>(simd: S, [a, b, c, d]: Block<S>) -> Block<S> {
    let staying = d.keep_where_nonzero(c);
    let (c, d) = (c.or(d.xor(staying)), staying);

    let gap = b.eq(simd.splat(0));
    let (b, c, d) = (b.fill_where(gap, c), gap.select(d, c), d.clear_where(gap));

    let gap = a.eq(simd.splat(0));
    [a.fill_where(gap, b), gap.select(c, b), gap.select(d, c), d.clear_where(gap)]
}

#[cfg_attr(optimised, inline(always))]
fn reverse_if<V>(reversed: bool, [a, b, c, d]: [V; 4]) -> [V; 4] {
    if reversed { [d, c, b, a] } else { [a, b, c, d] }
}
