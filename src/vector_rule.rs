//! The rule of `rule.rs` for many lines at once, with no branch and no table.
//!
//! Element `i` of four vectors is one line. `docs/architecture.md` draws an example.

use crate::simd::Elementwise;

/// How a vector's elements stand for tiles. 0 is always an empty cell.
pub trait Encoding<V>: Copy {
    /// Whether the top tile never merges.
    const CAPPED: bool;

    /// Keeps each cell that can merge, and replaces the others with a value that equals no cell.
    fn mergeable(self, cells: V) -> V;

    /// The tiles doubled where `mask` is set, and bits that show whether one overflowed.
    fn grow_where(self, cells: V, mask: V) -> [V; 2];
}

/// Lines whose tiles have merged, but have not yet come to rest against either end. The compiler
/// drops the work for whatever is not asked for.
pub struct Sliding<V> {
    first: V,
    /// Where `first` is empty, or has merged into the tile after it.
    gives_way: V,
    /// The other tiles, with no gap before or between them.
    rest: [V; 3],
    /// The tiles of `rest` that merging made.
    merged: [V; 2],
    /// Where the first two of `rest` come from a run of exactly three.
    from_triple: V,
    /// The union of the bits from [`Encoding::grow_where`].
    pub overflow_bits: V,
}

/// Merges toward the first vector.
#[cfg_attr(optimised, inline(always))]
pub fn merge<V: Elementwise, E: Encoding<V>>(encoding: E, [a, b, c, d]: [V; 4]) -> Sliding<V> {
    let [b, c, d] = close_gaps([b, c, d]);

    // The first cell *gives way* if the others will move up over it. That is so if it is empty, and
    // also if it merges with `b`, which is then the tile that doubles.
    let b_partner = if E::CAPPED { encoding.mergeable(b) } else { b };
    let gives_way = a.eq(b_partner.keep_where_nonzero(a));
    let merge_ab = gives_way.keep_where_nonzero(a);

    // The pairs (b, c) and (c, d) both include `c`, so only `c` needs the check that it can merge.
    let c_partner = encoding.mergeable(c);
    let (equal_bc, equal_cd) = (b.eq(c_partner), d.eq(c_partner));
    let (b_grows, merge_bc) = (merge_ab.or(equal_bc), equal_bc.and_not(merge_ab));
    let ([b, b_bits], [c, c_bits]) =
        (encoding.grow_where(b, b_grows), encoding.grow_where(c, equal_cd));
    Sliding {
        first: a,
        gives_way,
        rest: [b, merge_bc.select(d, c), d.clear_where(merge_bc.or(equal_cd))],
        merged: [b.and(b_grows), c.and(equal_cd.and_not(merge_bc))],
        from_triple: equal_bc.and(merge_ab.xor(equal_cd)),
        overflow_bits: b_bits.or(c_bits),
    }
}

/// Lines after a tilt.
#[derive(Clone, Copy)]
pub struct Tilted<V> {
    pub tilted: [V; 4],
    /// Only the tiles that merging made.
    pub merged: [V; 4],
}

impl<V: Elementwise> Sliding<V> {
    /// The tilt toward the first vector.
    #[cfg_attr(optimised, inline(always))]
    pub fn toward_first(&self) -> Tilted<V> {
        let ([b, c], none) = (self.merged, self.first.zeroed());
        Tilted {
            tilted: prepend_unless(self.gives_way, self.first, self.rest),
            merged: prepend_unless(self.gives_way, none, [b, c, none]),
        }
    }

    /// The opposite tilt, in 15 instructions where starting again would take 25. It has the same
    /// tiles in the same order, except that a run of exactly three merges at its other end.
    #[cfg_attr(optimised, inline(always))]
    pub fn toward_last(&self) -> Tilted<V> {
        let ([b, c, d], none) = (self.rest, self.first.zeroed());
        let [b, c] = swap_where(self.from_triple, [b, c]);
        let [merged_b, merged_c] = swap_where(self.from_triple, self.merged);

        let by_two = self.rest[1].eq_zero();
        let tilted = delay_by_two(by_two, [self.first.clear_where(self.gives_way), b, c, d]);
        let merged = delay_by_two(by_two, [none, merged_b, merged_c, none]);
        let by_one = tilted[3].eq_zero();
        Tilted { tilted: delay_by_one(by_one, tilted), merged: delay_by_one(by_one, merged) }
    }
}

/// From the far end: wherever a cell is empty, everything behind it moves up by one.
#[cfg_attr(optimised, inline(always))]
fn close_gaps<V: Elementwise>([b, c, d]: [V; 3]) -> [V; 3] {
    let staying = d.keep_where_nonzero(c);
    let (c, d) = (c.or(d.xor(staying)), staying);

    let gap = b.eq_zero();
    [gap.select(c, b), gap.select(d, c), d.clear_where(gap)]
}

/// `[a, b, c, d]`, or `[b, c, d, 0]` where `mask` is set.
#[cfg_attr(optimised, inline(always))]
fn prepend_unless<V: Elementwise>(mask: V, a: V, [b, c, d]: [V; 3]) -> [V; 4] {
    [mask.select(b, a), mask.select(c, b), mask.select(d, c), d.clear_where(mask)]
}

#[cfg_attr(optimised, inline(always))]
fn swap_where<V: Elementwise>(mask: V, [a, b]: [V; 2]) -> [V; 2] {
    [mask.select(b, a), mask.select(a, b)]
}

#[cfg_attr(optimised, inline(always))]
fn delay_by_one<V: Elementwise>(mask: V, [a, b, c, d]: [V; 4]) -> [V; 4] {
    [a.clear_where(mask), mask.select(a, b), mask.select(b, c), mask.select(c, d)]
}

#[cfg_attr(optimised, inline(always))]
fn delay_by_two<V: Elementwise>(mask: V, [a, b, c, d]: [V; 4]) -> [V; 4] {
    [a.clear_where(mask), b.clear_where(mask), mask.select(a, c), mask.select(b, d)]
}

#[cfg_attr(optimised, inline(always))]
pub fn reverse_if<V>(reversed: bool, [a, b, c, d]: [V; 4]) -> [V; 4] {
    if reversed { [d, c, b, a] } else { [a, b, c, d] }
}
