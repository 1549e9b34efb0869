//! Bounds-checked reads and writes of the caller's slices, as elements or as vectors.
//!
//! These hold raw pointers so that one job can serve separate, uninitialised and in-place outputs.

#![allow(unsafe_code)]

use super::isa::{LANE, Simd, Vector};
use crate::{Board, DirectionSet, WideBoard};
use core::{marker::PhantomData, mem::MaybeUninit};

/// A type that can be read and written as bytes.
///
/// # Safety
/// It has no padding, and no pattern of bits in it is undefined behaviour.
pub unsafe trait Plain: Copy {}

// SAFETY: a transparent `u64`.
unsafe impl Plain for Board {}
// SAFETY: a transparent `[u8; 16]`, whose range no `unsafe` code relies on.
unsafe impl Plain for WideBoard {}
// SAFETY: a transparent `u8`, whose range no `unsafe` code relies on.
unsafe impl Plain for DirectionSet {}
// SAFETY: an array adds no padding.
unsafe impl<T: Plain> Plain for [T; 4] {}

/// An element of an output slice: `T` itself, or `MaybeUninit<T>`. This trait is sealed.
#[allow(private_bounds)]
pub trait Slot<T>: HasLayoutOf<T> {}
impl<T> Slot<T> for T {}
impl<T> Slot<T> for MaybeUninit<T> {}

trait HasLayoutOf<T> {}
impl<T> HasLayoutOf<T> for T {}
impl<T> HasLayoutOf<T> for MaybeUninit<T> {}

#[derive(Clone, Copy)]
pub struct Source<'a, T> {
    start: *const T,
    len: usize,
    borrow: PhantomData<&'a [T]>,
}

#[derive(Clone, Copy)]
pub struct Sink<'a, T> {
    start: *mut T,
    len: usize,
    borrow: PhantomData<&'a mut [T]>,
}

/// The same slice as both input and output.
#[inline(always)]
pub fn in_place<T: Plain>(items: &mut [T]) -> (Source<'_, T>, Sink<'_, T>) {
    let sink: Sink<T> = Sink::new(items);
    (Source { start: sink.start, len: sink.len, borrow: PhantomData }, sink)
}

/// The offset in bytes of element `index`, once `bytes` from there are known to be in bounds.
#[inline(always)]
fn checked_offset<T>(len: usize, index: usize, bytes: usize) -> usize {
    assert!(index <= len && bytes.div_ceil(size_of::<T>()) <= len - index);
    index * size_of::<T>()
}

impl<'a, T: Plain> Source<'a, T> {
    #[inline(always)]
    pub fn new(items: &'a [T]) -> Self {
        Source { start: items.as_ptr(), len: items.len(), borrow: PhantomData }
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn is(self, sink: Sink<T>) -> bool {
        core::ptr::eq(self.start, sink.start)
    }

    #[inline(always)]
    pub fn get(self, index: usize) -> T {
        assert!(index < self.len);
        // SAFETY: the element is within the borrowed slice.
        unsafe { self.start.add(index).read() }
    }

    /// `N` vectors of consecutive elements, from `index` on.
    #[inline(always)]
    pub fn load<S: Simd, const N: usize>(self, _: S, index: usize) -> [S::Vector; N] {
        let offset = checked_offset::<T>(self.len, index, size_of::<[S::Vector; N]>());
        // SAFETY: the bytes are within the borrowed slice, and `T` has no padding.
        unsafe { self.start.byte_add(offset).cast::<[S::Vector; N]>().read_unaligned() }
    }

    /// Like [`load`](Self::load), but in the order that a single lane would see: the first lanes
    /// of all `N` vectors are consecutive, and the second lanes follow them.
    #[inline(always)]
    pub fn load_by_lane<S: Simd, const N: usize>(self, simd: S, index: usize) -> [S::Vector; N] {
        let offset = checked_offset::<T>(self.len, index, size_of::<[S::Vector; N]>());
        let start = self.start.cast::<u8>().wrapping_add(offset);
        let mut vectors = [simd.splat(0); N];
        for (i, vector) in vectors.iter_mut().enumerate() {
            // SAFETY: each lane lies within the bytes checked above, and `T` has no padding.
            *vector = unsafe { simd.load_lanes(|lane| start.wrapping_add((lane * N + i) * LANE)) };
        }
        vectors
    }
}

impl<'a, T: Plain> Sink<'a, T> {
    #[inline(always)]
    pub fn new<O: Slot<T>>(slots: &'a mut [O]) -> Self {
        Sink { start: slots.as_mut_ptr().cast(), len: slots.len(), borrow: PhantomData }
    }

    #[inline(always)]
    pub fn set(self, index: usize, item: T) {
        assert!(index < self.len);
        // SAFETY: the element is within the slice, which is borrowed mutably.
        unsafe { self.start.add(index).write(item) }
    }

    /// Undoes [`Source::load`].
    #[inline(always)]
    pub fn store<V: Vector, const N: usize>(self, index: usize, vectors: [V; N]) {
        let offset = checked_offset::<T>(self.len, index, size_of::<[V; N]>());
        // SAFETY: the bytes are within the slice, which is borrowed mutably; any bytes are a `T`.
        unsafe { self.start.byte_add(offset).cast::<[V; N]>().write_unaligned(vectors) }
    }

    /// Undoes [`Source::load_by_lane`].
    #[inline(always)]
    pub fn store_by_lane<V: Vector, const N: usize>(self, index: usize, vectors: [V; N]) {
        let offset = checked_offset::<T>(self.len, index, size_of::<[V; N]>());
        let start = self.start.cast::<u8>().wrapping_add(offset);
        for (i, vector) in vectors.into_iter().enumerate() {
            // SAFETY: each lane lies within the bytes checked above; any bytes are a `T`.
            unsafe { vector.store_lanes(|lane| start.wrapping_add((lane * N + i) * LANE)) };
        }
    }
}
