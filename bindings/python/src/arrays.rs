//! NumPy arrays as plain memory.
//!
//! # The memory rule
//!
//! A [`Memory`] is only an address and a length, so that it can be used without the GIL. Making a
//! slice of it is sound if, for as long as the slice is in use:
//!
//! 1. **The array is alive.** `Boards` and `Results` hold their arrays until the call returns.
//! 2. **Memory that is written is writable.** `Results::new` checks the caller's `out`.
//! 3. **Memory that is written has no other slice in use.** `Results::new` gives an output that is apart
//!    from the boards, or else a new array. Only with `may_replace` can it be exactly the boards' memory.
//!
//! Every `unsafe fn` of this crate that takes a `Memory` requires this rule, and its `SAFETY`
//! comments refer to it.
//!
//! Python code in another thread could still write to an array during a call, which the manual
//! forbids. To limit the harm, the library's `unsafe` code relies on nothing about a board's bytes.

use crate::scalars::Object;
use numpy::npyffi::{self, NPY_ARRAY_WRITEABLE, NpyTypes, npy_intp};
use numpy::{PY_ARRAY_API, PyArrayDescr, PyUntypedArray, prelude::*};
use pyo3::prelude::*;
use std::{mem::MaybeUninit, ops::Range, ptr, slice};
use tilt2048::{Board, WideBoard};

pub type Array<'py> = Bound<'py, PyUntypedArray>;
pub type Dtype<'py> = Bound<'py, PyArrayDescr>;

/// A type that can be read and written as bytes.
///
/// # Safety
/// It has no padding, and no pattern of bits in it is undefined behaviour.
pub unsafe trait Plain: Copy {}

macro_rules! plain {
    ($($type:ty),*) => {$(
        // SAFETY: each is made of integers, whose range no `unsafe` code relies on.
        unsafe impl Plain for $type {}
    )*};
}
plain!(u8, u16, u32, u64, Board, WideBoard);
// SAFETY: an array adds no padding.
unsafe impl<T: Plain, const N: usize> Plain for [T; N] {}

/// The bytes of an array that [`is_plain`]. Whoever holds it also keeps the array alive.
#[derive(Clone, Copy)]
pub struct Memory {
    start: *mut u8,
    len: usize,
}

// SAFETY: it is only an address, and every use of it is `unsafe`.
unsafe impl Send for Memory {}
// SAFETY: sharing an address is harmless, since every use of it is `unsafe`.
unsafe impl Sync for Memory {}

impl Memory {
    pub const NONE: Memory = Memory { start: ptr::null_mut(), len: 0 };

    pub fn of(array: &Array) -> Memory {
        assert!(is_plain(array));
        // SAFETY: the pointer is to a live array object.
        let start = unsafe { (*npyffi::_PyArray_GET_ITEM_DATA(array.as_array_ptr())).data.cast() };
        Memory { start, len: array.len() * array.dtype().itemsize() }
    }

    pub fn part(self, bytes: Range<usize>) -> Memory {
        assert!(bytes.start <= bytes.end && bytes.end <= self.len);
        Memory { start: self.start.wrapping_add(bytes.start), len: bytes.len() }
    }

    pub fn is(self, other: Memory) -> bool {
        (self.start, self.len) == (other.start, other.len)
    }

    pub fn len(self) -> usize {
        self.len
    }

    pub fn is_empty(self) -> bool {
        self.len == 0
    }

    pub fn overlaps(self, other: Memory) -> bool {
        let end = |memory: Memory| memory.start.addr() + memory.len;
        self.start.addr() < end(other) && other.start.addr() < end(self)
    }

    fn typed<T>(self) -> (*mut T, usize) {
        // An empty array's address need not be aligned.
        let start = if self.len == 0 { ptr::dangling_mut() } else { self.start.cast::<T>() };
        assert!(start.is_aligned());
        (start, self.len / size_of::<T>())
    }

    /// # Safety
    /// The memory rule, at the top of this file, holds for reading.
    pub unsafe fn items<'a, T: Plain>(self) -> &'a [T] {
        let (start, len) = self.typed();
        // SAFETY: the items are aligned and within the array, and the memory rule gives the rest.
        unsafe { slice::from_raw_parts(start, len) }
    }

    /// # Safety
    /// The memory rule holds for writing.
    pub unsafe fn items_mut<'a, T: Plain>(self) -> &'a mut [T] {
        let (start, len) = self.typed();
        // SAFETY: the items are aligned and within the array, and the memory rule gives the rest.
        unsafe { slice::from_raw_parts_mut(start, len) }
    }

    /// An output, whatever it holds, as places for `T`s.
    ///
    /// # Safety
    /// The memory rule holds for writing, and only initialised `T`s are written.
    pub unsafe fn slots<'a, T: Plain>(self) -> &'a mut [MaybeUninit<T>] {
        let (start, len) = self.typed();
        // SAFETY: the slots are aligned and within the array, and the memory rule gives the rest.
        unsafe { slice::from_raw_parts_mut(start, len) }
    }
}

/// The same slots, `N` at a time.
pub fn in_groups<T, const N: usize>(slots: &mut [MaybeUninit<T>]) -> &mut [MaybeUninit<[T; N]>] {
    // SAFETY: both types have the same layout, and allow any bytes, also uninitialised ones.
    unsafe { slice::from_raw_parts_mut(slots.as_mut_ptr().cast(), slots.len() / N) }
}

pub fn is_integer(dtype: &Dtype) -> bool {
    matches!(dtype.kind(), b'i' | b'u')
}

pub fn is_uint64(dtype: &Dtype) -> bool {
    dtype.kind() == b'u' && dtype.itemsize() == 8
}

pub fn is_writable(array: &Array) -> bool {
    // SAFETY: the pointer is to a live array object.
    unsafe {
        (*npyffi::_PyArray_GET_ITEM_DATA(array.as_array_ptr())).flags & NPY_ARRAY_WRITEABLE != 0
    }
}

/// Whether its memory is a slice of native numbers in reading order.
pub fn is_plain(array: &Array) -> bool {
    array.is_c_contiguous() && array.is_aligned() && is_native(&array.dtype())
}

fn is_native(dtype: &Dtype) -> bool {
    dtype.is_native_byteorder() != Some(false)
}

fn native<'py>(dtype: &Dtype<'py>) -> PyResult<Dtype<'py>> {
    if is_native(dtype) {
        return Ok(dtype.clone());
    }
    Ok(dtype.call_method1("newbyteorder", ("=",))?.cast_into()?)
}

/// The array itself if it [`is_plain`], and otherwise a copy that is.
pub fn plain<'py>(array: &Array<'py>) -> PyResult<Array<'py>> {
    if is_plain(array) {
        return Ok(array.clone());
    }
    Ok(array.call_method1("astype", (native(&array.dtype())?, "C"))?.cast_into()?)
}

/// An uninitialised plain array, in the native byte order of `dtype`.
pub fn empty<'py>(shape: &[usize], dtype: &Dtype<'py>) -> PyResult<Array<'py>> {
    let (py, dimensions) = (dtype.py(), shape.as_ptr().cast::<npy_intp>().cast_mut());
    // SAFETY: NumPy takes over the reference to the dtype, checks the dimensions, and only reads
    // them.
    let array = unsafe {
        let raw = PY_ARRAY_API.PyArray_NewFromDescr(
            py,
            npyffi::get_type_object(py, NpyTypes::PyArray_Type),
            native(dtype)?.into_dtype_ptr(),
            shape.len() as _,
            dimensions,
            ptr::null_mut(),
            ptr::null_mut(),
            0,
            ptr::null_mut(),
        );
        Bound::from_owned_ptr_or_err(py, raw)?
    };
    Ok(array.cast_into()?)
}

/// `array` with exactly this dtype.
pub fn with_dtype<'py>(array: Array<'py>, dtype: &Dtype<'py>) -> PyResult<Object<'py>> {
    if array.dtype().is_equiv_to(dtype) {
        Ok(array.into_any())
    } else {
        array.call_method1("astype", (dtype,))
    }
}

/// As Python prints a tuple.
pub fn tuple_text(numbers: &[usize]) -> String {
    let items: Vec<String> = numbers.iter().map(usize::to_string).collect();
    format!("({}{})", items.join(", "), if numbers.len() == 1 { "," } else { "" })
}

/// Evaluates `body` with `T` as the unsigned integer of `width` bytes.
macro_rules! with_width {
    ($width:expr, $t:ident => $body:expr) => {
        match $width {
            1 => {
                type $t = u8;
                $body
            }
            2 => {
                type $t = u16;
                $body
            }
            4 => {
                type $t = u32;
                $body
            }
            _ => {
                type $t = u64;
                $body
            }
        }
    };
}
pub(crate) use with_width;

/// How an integer dtype holds its numbers.
#[derive(Clone, Copy)]
pub struct IntegerType {
    pub width: usize,
    pub is_signed: bool,
}

impl IntegerType {
    pub fn of(dtype: &Dtype) -> IntegerType {
        IntegerType { width: dtype.itemsize(), is_signed: dtype.kind() == b'i' }
    }

    /// The exponent of the largest tile that fits both this type and a board.
    pub fn top_exponent(self) -> u8 {
        (8 * self.width as u8 - 1 - u8::from(self.is_signed)).min(WideBoard::MAX_EXPONENT)
    }

    /// # Safety
    /// The memory rule holds for reading `memory`.
    #[inline]
    pub unsafe fn read(self, memory: Memory, index: usize) -> i128 {
        // SAFETY: the memory rule, which this function requires.
        let bits = with_width!(self.width, T => i128::from(unsafe { memory.items::<T>() }[index]));
        let unused = 128 - 8 * self.width;
        if self.is_signed { bits << unused >> unused } else { bits }
    }
}
