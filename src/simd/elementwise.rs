//! The operations that need no shuffle, and so suit any register and any width of element.

/// A mask is all ones or all zeros in each element.
pub trait Elementwise: Copy {
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    /// `self & !other`
    fn and_not(self, other: Self) -> Self;
    /// The mask of equal elements.
    fn eq(self, other: Self) -> Self;

    #[inline(always)]
    fn zeroed(self) -> Self {
        self.xor(self)
    }

    #[inline(always)]
    fn eq_zero(self) -> Self {
        self.eq(self.zeroed())
    }

    /// `set` where this mask is set, and `clear` elsewhere.
    #[inline(always)]
    fn select(self, set: Self, clear: Self) -> Self {
        set.and(self).or(clear.and_not(self))
    }

    #[inline(always)]
    fn clear_where(self, mask: Self) -> Self {
        self.and_not(mask)
    }

    /// `self` where `other` is not 0, and 0 elsewhere. Bytes of `other` are below 128.
    #[inline(always)]
    fn keep_where_nonzero(self, other: Self) -> Self {
        self.clear_where(other.eq_zero())
    }
}
