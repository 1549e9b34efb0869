//! Bounds-checked reads and writes of the caller's slices, as elements or as vectors.
//!
//! These hold raw pointers so that one operation can serve separate, uninitialised and in-place outputs.

#![allow(unsafe_code)]

use super::error::{BatchError, check_length};
use crate::simd::{self, LANE, Simd, Vector};
use crate::{Board, DirectionSet, WideBoard};
use core::{marker::PhantomData, mem::MaybeUninit, mem::transmute_copy};

const CACHE_LINE: usize = 64;
/// The hardware stops prefetching at the end of each page, so we ask for this far ahead.
const PREFETCH_DISTANCE: usize = 4096;
/// An output this large would push everything else out of the caches before anyone reads it.
const STREAMING_BYTES: usize = 32 << 20;
const LARGEST_ELEMENT: usize = size_of::<[WideBoard; 8]>();
/// No shorter output streams, whatever its type.
pub const STREAMING_LEN: usize = STREAMING_BYTES / LARGEST_ELEMENT;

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
// SAFETY: an integer.
unsafe impl Plain for u64 {}
// SAFETY: an array adds no padding.
unsafe impl<T: Plain, const N: usize> Plain for [T; N] {}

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
    /// Whether aligned stores go past the caches.
    streaming: bool,
    borrow: PhantomData<&'a mut [T]>,
}

/// An input, and an output of the same length.
#[inline(always)]
pub fn separate<'a, B: Plain, T: Plain>(
    boards: &'a [B],
    out: &'a mut [impl Slot<T>],
) -> Result<(Source<'a, B>, Sink<'a, T>), BatchError> {
    check_length("out", boards.len(), out.len())?;
    Ok((Source::new(boards), Sink::new(out)))
}

/// The same slice as both input and output.
#[inline(always)]
pub fn in_place<T: Plain>(items: &mut [T]) -> (Source<'_, T>, Sink<'_, T>) {
    // Reading has brought these lines into the cache already, so streaming would gain nothing.
    let sink: Sink<T> = Sink { streaming: false, ..Sink::new(items) };
    (Source { start: sink.start, len: sink.len, borrow: PhantomData }, sink)
}

/// One lane of each vector, together as a `T`.
#[inline(always)]
pub fn from_lane<T: Plain, V: Vector, const N: usize>(vectors: [V; N], lane: usize) -> T {
    assert!(size_of::<T>() == N * LANE && lane < size_of::<V>() / LANE);
    let mut lanes = [[0u64; 2]; N];
    // SAFETY: each vector has that lane, the lanes are as large as a `T`, and any bytes are a `T`.
    unsafe {
        for (to, vector) in lanes.iter_mut().zip(&vectors) {
            *to = core::ptr::from_ref(vector).cast::<[u64; 2]>().add(lane).read_unaligned();
        }
        transmute_copy(&lanes)
    }
}

/// The offset in bytes of element `index`, once `bytes` from there are known to be in bounds.
#[inline(always)]
fn checked_offset<T>(len: usize, index: usize, bytes: usize) -> usize {
    let count = bytes.div_ceil(size_of::<T>());
    assert!(count <= len && index <= len - count);
    index * size_of::<T>()
}

/// Asks for the bytes that a later access of a `T` will reach, if `start` keeps moving on.
#[inline(always)]
fn prefetch_beyond<T>(start: *const u8) {
    for line in (0..size_of::<T>()).step_by(CACHE_LINE) {
        simd::prefetch(start.wrapping_add(line + PREFETCH_DISTANCE));
    }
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
    pub fn is<O>(self, sink: Sink<O>) -> bool {
        core::ptr::addr_eq(self.start, sink.start)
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
        prefetch_beyond::<[S::Vector; N]>(self.start.wrapping_byte_add(offset).cast());
        // SAFETY: the bytes are within the borrowed slice, and `T` has no padding.
        unsafe { self.start.byte_add(offset).cast::<[S::Vector; N]>().read_unaligned() }
    }
}

impl<'a, T: Plain> Sink<'a, T> {
    #[inline(always)]
    pub fn new<O: Slot<T>>(slots: &'a mut [O]) -> Self {
        const { assert!(size_of::<T>() <= LARGEST_ELEMENT) };
        let (len, streaming) = (slots.len(), size_of_val(slots) >= STREAMING_BYTES);
        Sink { start: slots.as_mut_ptr().cast(), len, streaming, borrow: PhantomData }
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        self.len
    }

    /// `len` elements from `index` on.
    #[inline(always)]
    pub fn part(self, index: usize, len: usize) -> Self {
        assert!(len <= self.len && index <= self.len - len);
        Sink { start: self.start.wrapping_add(index), len, ..self }
    }

    /// Writes `items` from `index` on.
    #[inline(always)]
    pub fn set_many<const N: usize>(self, index: usize, items: [T; N]) {
        // SAFETY: the part is within the slice, which is borrowed mutably.
        unsafe { self.part(index, N).start.cast::<[T; N]>().write(items) }
    }

    /// The number of whole elements before the first cache line starts.
    #[inline(always)]
    pub fn unaligned_head(self) -> usize {
        self.start.addr().wrapping_neg() % CACHE_LINE / size_of::<T>()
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
        let start = self.start.wrapping_byte_add(offset).cast::<V>();
        if self.streaming && start.is_aligned() {
            for (i, vector) in vectors.into_iter().enumerate() {
                // SAFETY: as below; the address is aligned, and the driver ends with `fence`.
                unsafe { vector.stream(start.add(i)) };
            }
        } else {
            // SAFETY: the bytes are within the slice, borrowed mutably; any bytes are a `T`.
            unsafe { start.cast::<[V; N]>().write_unaligned(vectors) }
        }
    }

    /// Stores the first lanes of all `N` vectors, then their second lanes, and so on.
    #[inline(always)]
    pub fn store_by_lane<V: Vector, const N: usize>(self, index: usize, vectors: [V; N]) {
        let offset = checked_offset::<T>(self.len, index, size_of::<[V; N]>());
        let start = self.start.cast::<u8>().wrapping_add(offset);
        prefetch_beyond::<[V; N]>(start);
        for (i, vector) in vectors.into_iter().enumerate() {
            // SAFETY: each lane lies within the bytes checked above; any bytes are a `T`.
            unsafe { vector.store_lanes(|lane| start.wrapping_add((lane * N + i) * LANE)) };
        }
    }
}
