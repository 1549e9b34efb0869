//! The rule for many lines at once: byte `i` of four vectors is one line.

use super::{Block, Layout};
use crate::batch::isa::{Simd, Vector};

pub struct Outcome<S: Simd> {
    pub tilted: Block<S>,
    /// Only the tiles that merging made. The compiler drops this work where it is not read.
    pub merged: Block<S>,
    /// The bitwise union of every cell that may have grown, which shows an overflow.
    pub union: S::Vector,
    /// The far two cells of `tilted`, before they move up by one where `gives_way` is set.
    pub far_cells: [S::Vector; 2],
    pub gives_way: S::Vector,
}

/// Tilts toward the first vector or, if `reversed`, toward the last.
#[cfg_attr(optimised, inline(always))]
pub fn tilt<S: Simd, B: Layout, const CAPPED: bool>(
    simd: S,
    line: Block<S>,
    reversed: bool,
) -> Outcome<S> {
    let [a, b, c, d] = reverse_if(reversed, line);
    let [b, c, d] = close_gaps(simd, [b, c, d]);

    // The first cell gives way if it is empty, and also if it merges: `b` then grows in its place.
    let b_partner = if CAPPED { B::mergeable::<S, CAPPED>(simd, b) } else { b };
    let gives_way = a.eq(b_partner.keep_where_nonzero(a));
    let merge_ab = gives_way.keep_where_nonzero(a);

    // Both pairs that are left include `c`, so only it needs the check.
    let c_partner = B::mergeable::<S, CAPPED>(simd, c);
    let (equal_bc, equal_cd) = (b.eq(c_partner), d.eq(c_partner));
    let (b_grows, merge_bc) = (merge_ab.or(equal_bc), equal_bc.and_not(merge_ab));
    let (b, c) = (b.increment_where(b_grows), c.increment_where(equal_cd));
    let rest = [b, merge_bc.select(d, c), d.clear_where(merge_bc.or(equal_cd))];

    let none = simd.splat(0);
    let made = [b.and(b_grows), c.and(equal_cd.and_not(merge_bc)), none];
    Outcome {
        tilted: reverse_if(reversed, prepend_unless(gives_way, a, rest)),
        merged: reverse_if(reversed, prepend_unless(gives_way, none, made)),
        union: b.or(c),
        far_cells: [rest[1], rest[2]],
        gives_way,
    }
}

/// From the far end: wherever a cell is empty, everything behind it moves up by one.
#[cfg_attr(optimised, inline(always))]
fn close_gaps<S: Simd>(simd: S, [b, c, d]: [S::Vector; 3]) -> [S::Vector; 3] {
    let staying = d.keep_where_nonzero(c);
    let (c, d) = (c.or(d.xor(staying)), staying);

    let gap = b.eq(simd.splat(0));
    [gap.select(c, b), gap.select(d, c), d.clear_where(gap)]
}

/// `[a, b, c, d]`, or `[b, c, d, 0]` where `mask` is set.
#[cfg_attr(optimised, inline(always))]
fn prepend_unless<V: Vector>(mask: V, a: V, [b, c, d]: [V; 3]) -> [V; 4] {
    [mask.select(b, a), mask.select(c, b), mask.select(d, c), d.clear_where(mask)]
}

#[cfg_attr(optimised, inline(always))]
fn reverse_if<V>(reversed: bool, [a, b, c, d]: [V; 4]) -> [V; 4] {
    if reversed { [d, c, b, a] } else { [a, b, c, d] }
}
