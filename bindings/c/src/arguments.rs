//! Checks what C passes, and turns it into Rust's types.

use crate::status::*;
use std::{mem::MaybeUninit, ops::Range, ptr::NonNull, slice};
use tilt2048::{Board, Direction, DirectionSet, Symmetry, WideBoard, batch::BatchBoard, view};

#[inline(always)]
pub fn direction(dir: u8) -> Result<Direction, Failure> {
    Direction::from_index(dir).ok_or(TILT2048_BAD_DIRECTION.into())
}

#[inline(always)]
pub fn symmetry(number: u8) -> Result<Symmetry, Failure> {
    Symmetry::ALL.get(usize::from(number)).copied().ok_or(TILT2048_BAD_SYMMETRY.into())
}

/// A C array whose address and length are plausible: not null, aligned, and not wrapping round.
/// That the memory really exists cannot be checked. The header requires it of the C program.
#[derive(Clone, Copy)]
pub struct Array<T> {
    start: NonNull<T>,
    len: usize,
}

impl<T> Array<T> {
    /// `len` counts elements of `T`, whatever C calls the type at `start`.
    #[inline(always)]
    pub fn new<Raw>(start: *const Raw, len: usize) -> Result<Array<T>, Failure> {
        if len == 0 {
            return Ok(Array { start: NonNull::dangling(), len });
        }
        let start = NonNull::new(start.cast_mut().cast::<T>()).ok_or(TILT2048_NULL_POINTER)?;
        if !start.is_aligned() {
            return Err(TILT2048_MISALIGNED.into());
        }
        let bytes = len.checked_mul(size_of::<T>()).filter(|&bytes| bytes <= isize::MAX as usize);
        bytes.and_then(|bytes| start.addr().checked_add(bytes)).ok_or(TILT2048_BAD_LENGTH)?;
        Ok(Array { start, len })
    }

    fn addresses(&self) -> Range<usize> {
        let start = self.start.addr().get();
        start..start + self.len * size_of::<T>()
    }

    pub fn is(&self, other: &Array<T>) -> bool {
        self.start == other.start
    }

    pub fn check_apart<U>(&self, other: &Array<U>) -> Result<(), Failure> {
        let (ours, theirs) = (self.addresses(), other.addresses());
        let overlap = ours.start < theirs.end && theirs.start < ours.end;
        if overlap { Err(TILT2048_OVERLAP.into()) } else { Ok(()) }
    }

    /// # Safety
    /// The array holds valid `T`s, and nothing changes them while the slice lives.
    #[inline(always)]
    pub unsafe fn get<'a>(self) -> &'a [T] {
        // SAFETY: `new` checked the address and size, and this function's contract gives the rest.
        unsafe { slice::from_raw_parts(self.start.as_ptr(), self.len) }
    }

    /// # Safety
    /// The array is writable, and nothing else uses it while the slice lives.
    #[inline(always)]
    pub unsafe fn slots<'a>(self) -> &'a mut [MaybeUninit<T>] {
        // SAFETY: `new` checked the address and size, and this function's contract gives the rest.
        unsafe { slice::from_raw_parts_mut(self.start.as_ptr().cast(), self.len) }
    }

    /// # Safety
    /// As for both [`get`](Self::get) and [`slots`](Self::slots).
    pub unsafe fn get_mut<'a>(self) -> &'a mut [T] {
        // SAFETY: `new` checked the address and size, and this function's contract gives the rest.
        unsafe { slice::from_raw_parts_mut(self.start.as_ptr(), self.len) }
    }
}

/// A board type, and the integer that C holds it in.
pub trait CBoard: BatchBoard {
    type Raw;

    /// An array of valid boards.
    ///
    /// # Safety
    /// `start` is null or covers `len` initialised boards.
    unsafe fn checked(start: *const Self::Raw, len: usize) -> Result<Array<Self>, Failure>;
}

impl CBoard for Board {
    type Raw = u64;

    unsafe fn checked(start: *const u64, len: usize) -> Result<Array<Board>, Failure> {
        Array::new(start, len)
    }
}

impl CBoard for WideBoard {
    type Raw = u8;

    unsafe fn checked(start: *const u8, len: usize) -> Result<Array<WideBoard>, Failure> {
        // SAFETY: `Array::new` refuses null, so by this function's contract the bytes are there.
        view::wide_boards(unsafe { Array::<[u8; 16]>::new(start, len)?.get() }.as_flattened())?;
        Array::new(start, len)
    }
}

/// An array of valid directions.
///
/// # Safety
/// `start` is null or covers `len` initialised bytes.
pub unsafe fn directions(start: *const u8, len: usize) -> Result<Array<Direction>, Failure> {
    // SAFETY: `Array::new` refuses null, so by this function's contract the bytes are there.
    view::directions(unsafe { Array::<u8>::new(start, len)?.get() })?;
    Array::new(start, len)
}

/// An array of valid sets of directions.
///
/// # Safety
/// `start` is null or covers `len` initialised bytes.
pub unsafe fn direction_sets(start: *const u8, len: usize) -> Result<Array<DirectionSet>, Failure> {
    // SAFETY: `Array::new` refuses null, so by this function's contract the bytes are there.
    let bytes = unsafe { Array::<u8>::new(start, len)?.get() };
    let is_bad = |&bits: &u8| DirectionSet::from_bits(bits).is_none();
    // A pass with no early exit runs in vectors.
    if is_bad(&bytes.iter().fold(0, |union, bits| union | bits)) {
        return Err(Failure {
            status: TILT2048_BAD_DIRECTION,
            index: bytes.iter().position(is_bad),
        });
    }
    Array::new(start, len)
}
