//! Bounds-checked reads and writes of the caller's slices, as elements or as vectors.
//!
//! These hold raw pointers so that one operation can serve separate, uninitialised and in-place
//! outputs.

#![allow(unsafe_code)]

use super::error::{BatchError, check_length};
#[cfg(neon_vectors)]
use crate::simd::neon;
use crate::simd::{self, CACHE_LINE, LANE, Simd, Vector};
use crate::{Board, Direction, DirectionSet, WideBoard};
use core::{marker::PhantomData, mem::MaybeUninit, mem::transmute_copy};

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
unsafe impl Plain for u8 {}
// SAFETY: an integer.
unsafe impl Plain for u16 {}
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

/// An input slice. Unlike a `&[T]`, it may be the same memory as a [`Sink`].
#[derive(Clone, Copy)]
pub struct Source<'a, T> {
    start: *const T,
    len: usize,
    borrow: PhantomData<&'a [T]>,
}

/// An output slice. It is only ever written, so it may start uninitialised.
#[derive(Clone, Copy)]
pub struct Sink<'a, T> {
    start: *mut T,
    len: usize,
    borrow: PhantomData<&'a mut [T]>,
}

/// Where in its slice a step is, and how it stores its results.
#[derive(Clone, Copy)]
pub struct Place {
    /// The number of the step's first board.
    pub index: usize,
    /// How many of the step's boards the step before has already handled. Only the last step of a
    /// slice overlaps like this, because it is moved back to end where the slice does.
    pub repeated: usize,
    /// Whether aligned stores bypass the caches.
    pub streams: bool,
}

/// Room for the boards of the largest step that runs in place.
pub struct Spare(MaybeUninit<[[u64; 2]; 32]>);

impl Spare {
    #[inline(always)]
    pub fn new() -> Spare {
        Spare(MaybeUninit::uninit())
    }
}

/// An input, and an output of the same length.
#[inline(always)]
pub fn separate<'a, B: Plain, T: Copy>(
    boards: &'a [B],
    out: &'a mut [impl Slot<T>],
) -> Result<(Source<'a, B>, Sink<'a, T>), BatchError> {
    check_length("out", boards.len(), out.len())?;
    Ok((Source::new(boards), Sink::new(out)))
}

/// The same slice as both input and output.
#[inline(always)]
pub fn in_place<T: Plain>(items: &mut [T]) -> (Source<'_, T>, Sink<'_, T>) {
    let sink: Sink<T> = Sink::new(items);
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

    /// `len` elements from `index` on.
    #[inline(always)]
    pub fn part(self, index: usize, len: usize) -> Self {
        assert!(len <= self.len && index <= self.len - len);
        Source { start: self.start.wrapping_add(index), len, ..self }
    }

    /// Prefetches for a later step than that of the `count` elements from `index` on.
    #[inline(always)]
    pub fn prefetch_after(self, index: usize, count: usize) {
        simd::prefetch_after(self.start, self.len, index, count);
    }

    #[inline(always)]
    pub fn copied_to(self, spare: &'a mut Spare) -> Self {
        assert!(self.len * size_of::<T>() <= size_of::<Spare>() && align_of::<T>() <= 8);
        let start = spare.0.as_mut_ptr().cast::<T>();
        // SAFETY: the elements fit, and `spare` is borrowed mutably, so it is apart from them.
        unsafe { start.copy_from_nonoverlapping(self.start, self.len) };
        Source { start, ..self }
    }

    /// A lane with `N` bytes from byte `offset` on, and then zeros.
    #[inline(always)]
    pub fn bytes<const N: usize>(self, offset: usize) -> [u8; LANE] {
        assert!(N <= LANE && offset + N <= self.len * size_of::<T>());
        let mut lane = [0; LANE];
        // SAFETY: the bytes are within the borrowed slice, and `T` has no padding.
        lane[..N].copy_from_slice(unsafe { &*self.start.byte_add(offset).cast::<[u8; N]>() });
        lane
    }

    /// The first `N` vectors.
    #[inline(always)]
    pub fn load<S: Simd, const N: usize>(self, _: S) -> [S::Vector; N] {
        assert!(size_of::<[S::Vector; N]>() <= self.len * size_of::<T>());
        // SAFETY: the bytes are within the borrowed slice, and `T` has no padding.
        unsafe { self.start.cast::<[S::Vector; N]>().read_unaligned() }
    }

    /// Fills the first lanes of `N` vectors, then their second lanes, and so on.
    #[inline(always)]
    pub fn load_by_lane<S: Simd, const N: usize>(self, simd: S) -> [S::Vector; N] {
        let mut vectors = [simd.splat(0); N];
        for (i, vector) in vectors.iter_mut().enumerate() {
            *vector = simd.lanes(|lane| self.bytes::<LANE>((lane * N + i) * LANE));
        }
        vectors
    }
}

impl Sink<'_, Direction> {
    /// Writes eight directions from `index` on: the lowest two bits of each byte.
    #[inline(always)]
    pub fn set_low_bits(self, index: usize, bytes: u64) {
        let dirs = bytes & 0x0303_0303_0303_0303;
        // SAFETY: the part is within the slice, borrowed mutably; a direction is a byte below 4.
        unsafe { self.part(index, 8).start.cast::<u64>().write_unaligned(dirs) }
    }
}

impl<'a, T: Copy> Sink<'a, T> {
    #[inline(always)]
    pub fn new<O: Slot<T>>(slots: &'a mut [O]) -> Self {
        Sink { start: slots.as_mut_ptr().cast(), len: slots.len(), borrow: PhantomData }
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
}

impl<T: Plain> Sink<'_, T> {
    /// Stores the first half of each lane, for elements of one byte.
    #[inline(always)]
    pub fn store_half_lanes<V: Vector>(self, index: usize, vector: V) {
        for lane in 0..size_of::<V>() / LANE {
            let [half, _]: [[T; 8]; 2] = from_lane([vector], lane);
            self.set_many(index + 8 * lane, half);
        }
    }

    /// Undoes [`Source::load`].
    #[inline(always)]
    pub fn store<V: Vector, const N: usize>(self, at: Place, vectors: [V; N]) {
        let offset = checked_offset::<T>(self.len, at.index, size_of::<[V; N]>());
        let start = self.start.wrapping_byte_add(offset).cast::<V>();
        if at.streams && start.is_aligned() {
            for (i, vector) in vectors.into_iter().enumerate() {
                // SAFETY: the bytes are within the slice, borrowed mutably; any bytes are a `T`.
                // The address is aligned, and a loop that streams ends with `fence`.
                unsafe { vector.stream(start.add(i)) };
            }
        } else {
            // SAFETY: the bytes are within the slice, borrowed mutably; any bytes are a `T`.
            unsafe { start.cast::<[V; N]>().write_unaligned(vectors) }
        }
    }

    /// Undoes [`Source::load_by_lane`].
    #[inline(always)]
    pub fn store_by_lane<V: Vector, const N: usize>(self, index: usize, vectors: [V; N]) {
        let offset = checked_offset::<T>(self.len, index, size_of::<[V; N]>());
        let start = self.start.cast::<u8>().wrapping_add(offset);
        simd::prefetch_after(self.start, self.len, index, size_of::<[V; N]>() / size_of::<T>());
        // SAFETY: the bytes are within the slice, borrowed mutably; any bytes are a `T`.
        unsafe { start.cast::<[V; N]>().write_unaligned(V::by_lane(vectors)) }
    }
}

#[cfg(neon_vectors)]
impl<T: Plain> Source<'_, T> {
    /// The even and the odd bytes of the 32 from element `index` on.
    #[inline(always)]
    pub fn load_unzipped(self, index: usize) -> [neon::Register; 2] {
        let offset = checked_offset::<T>(self.len, index, 2 * LANE);
        // SAFETY: the bytes are within the borrowed slice, and `T` has no padding.
        unsafe { neon::Register::load_unzipped(self.start.cast::<u8>().add(offset)) }
    }
}

#[cfg(neon_vectors)]
impl<T: Plain> Sink<'_, T> {
    /// Undoes [`Source::load_unzipped`].
    #[inline(always)]
    pub fn store_zipped(self, index: usize, vectors: [neon::Register; 2]) {
        let offset = checked_offset::<T>(self.len, index, 2 * LANE);
        // SAFETY: the bytes are within the slice, borrowed mutably; any bytes are a `T`.
        unsafe { neon::Register::store_zipped(vectors, self.start.cast::<u8>().add(offset)) }
    }
}
