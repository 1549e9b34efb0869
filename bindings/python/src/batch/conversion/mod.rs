//! Converts between an array's integers and the engine's exponent bytes. To *narrow* is to make
//! bytes of the integers, and to *widen* is the way back.

#[cfg(target_arch = "x86_64")]
mod avx2;

use crate::arrays::{IntegerType, Memory, Plain, with_width};
use std::mem::MaybeUninit;
use tilt2048::{Direction, WideBoard};

/// What is taken from the exponent field of an `f32` to give the power of two.
const FLOAT_BIAS: u8 = 127;

/// How an array's integers stand for bytes.
#[derive(Clone, Copy)]
pub struct Encoding {
    pub integers: IntegerType,
    /// For tile values, what is added to each tile's exponent. It makes the largest tile of the
    /// dtype the top tile, so that the kernel itself finds a result that does not fit.
    pub values_raised_by: Option<u8>,
    /// The largest byte that is allowed. Except for tile values, it is one less than a power of
    /// two.
    limit: u8,
}

/// Results that have yet to be widened.
#[must_use]
pub struct Outgoing<'a> {
    pub bytes: &'a [u8],
    /// The part of the output that has one integer for each byte.
    pub destination: Memory,
}

impl Outgoing<'_> {
    pub const NONE: Self = Outgoing { bytes: &[], destination: Memory::NONE };
}

impl Encoding {
    pub fn exponents(integers: IntegerType) -> Encoding {
        Encoding { integers, values_raised_by: None, limit: WideBoard::MAX_EXPONENT }
    }

    pub fn values(integers: IntegerType) -> Encoding {
        let raise = WideBoard::MAX_EXPONENT - integers.top_exponent();
        Encoding { values_raised_by: Some(raise), ..Encoding::exponents(integers) }
    }

    pub fn directions(integers: IntegerType) -> Encoding {
        Encoding { limit: Direction::ALL.len() as u8 - 1, ..Encoding::exponents(integers) }
    }

    /// The same, with every exponent as it really is.
    pub fn unraised(self) -> Encoding {
        let limit = self.limit - self.values_raised_by.unwrap_or(0);
        Encoding { values_raised_by: self.values_raised_by.map(|_| 0), limit, ..self }
    }

    /// Whether the array already holds the bytes.
    pub fn is_bytes(self) -> bool {
        self.integers.width == 1 && self.values_raised_by.is_none()
    }

    /// Converts each number to a byte. Returns whether all of them are allowed.
    ///
    /// # Safety
    /// The memory rule holds for reading `from`.
    pub unsafe fn narrow(self, from: Memory, to: &mut [u8]) -> bool {
        // SAFETY: the memory rule, which this function requires.
        unsafe { self.exchange(from, to, Outgoing::NONE) }
    }

    /// The index of the first number that is not allowed.
    ///
    /// # Safety
    /// The memory rule holds for reading `from`.
    pub unsafe fn first_fault(self, from: Memory) -> Option<usize> {
        const LOT: usize = 512;
        let (width, mut bytes) = (self.integers.width, [0; LOT]);
        let len = from.len() / width;
        let mut has_fault = |start: usize, most: usize| {
            let end = len.min(start + most);
            // SAFETY: the memory rule, which this function requires.
            !unsafe {
                self.narrow(from.part(width * start..width * end), &mut bytes[..end - start])
            }
        };
        let lot = (0..len).step_by(LOT).find(|&start| has_fault(start, LOT))?;
        (lot..len).find(|&at| has_fault(at, 1))
    }

    /// Undoes [`narrow`](Self::narrow).
    ///
    /// # Safety
    /// The memory rule holds for writing the destination.
    pub unsafe fn widen(self, outgoing: Outgoing) {
        if !outgoing.bytes.is_empty() {
            // SAFETY: the memory rule, which this function requires.
            unsafe { self.exchange(Memory::NONE, &mut [], outgoing) };
        }
    }

    /// [`narrow`](Self::narrow) and [`widen`](Self::widen) at once, so that memory is read while
    /// it is written. That saves about a tenth of a tilt of `int32` boards.
    ///
    /// # Safety
    /// The memory rule holds for reading `from` and writing the destination, so those two are
    /// apart.
    pub unsafe fn exchange(self, from: Memory, to: &mut [u8], outgoing: Outgoing) -> bool {
        with_width!(self.integers.width, T => {
            // SAFETY: the memory rule, which this function requires; each slot gets a number.
            let (numbers, slots) = unsafe { (from.items::<T>(), outgoing.destination.slots::<T>()) };
            assert!(numbers.len() == to.len() && outgoing.bytes.len() == slots.len());
            let exchange = Exchange { numbers, narrowed: to, bytes: outgoing.bytes, slots };
            #[cfg(target_arch = "x86_64")]
            if is_x86_feature_detected!("avx2") {
                // SAFETY: the CPU has AVX2.
                return unsafe {
                    match self.values_raised_by {
                        None => avx2::convert::<T, false>(self, exchange),
                        Some(_) => avx2::convert::<T, true>(self, exchange),
                    }
                };
            }
            exchange.convert_portably(self)
        })
    }
}

/// An unsigned integer, which also holds the bits of the signed one of its width.
trait Number: Plain + Into<u64> {
    fn truncating(word: u32) -> Self;
}

macro_rules! numbers {
    ($($type:ty),*) => {$(
        impl Number for $type {
            #[inline(always)]
            fn truncating(word: u32) -> $type {
                word as $type
            }
        }
    )*};
}
numbers!(u8, u16, u32, u64);

/// `numbers` become `narrowed`, and `bytes` fill `slots`.
struct Exchange<'a, T> {
    numbers: &'a [T],
    narrowed: &'a mut [u8],
    bytes: &'a [u8],
    slots: &'a mut [MaybeUninit<T>],
}

impl<T: Number> Exchange<'_, T> {
    /// Converts both ways, in loops that the compiler can vectorise. Returns whether every number
    /// is allowed.
    #[inline(always)]
    fn convert_portably(self, encoding: Encoding) -> bool {
        widen(encoding.values_raised_by, self.bytes, self.slots);
        let (mut faults, not_allowed) = (0, !u32::from(encoding.limit));
        let halves = |&number: &T| (number.into() as u32, (number.into() >> 32) as u32);
        let pairs = self.numbers.iter().map(halves).zip(self.narrowed);
        match encoding.values_raised_by {
            None => pairs.for_each(|((low, high), byte)| {
                faults |= low & not_allowed | high;
                // The mask lets the compiler pack with saturation, which takes fewer instructions.
                *byte = (low & !not_allowed) as u8;
            }),
            Some(raise) => {
                let too_large = u32::MAX << (encoding.limit - raise) << 1;
                pairs.for_each(|((low, high), byte)| {
                    // Only 0 and the powers of two from 2 up share no bit with themselves less 2.
                    faults |= low & (low.wrapping_sub(2) | too_large) | high;
                    // Vectors can convert to a float, but cannot count zeros.
                    let field = ((low as i32 as f32).to_bits() >> 23) as u8;
                    *byte = field.saturating_sub(FLOAT_BIAS - raise);
                });
            }
        }
        faults == 0
    }
}

#[inline(always)]
fn widen<T: Number>(values_raised_by: Option<u8>, bytes: &[u8], slots: &mut [MaybeUninit<T>]) {
    for (&byte, slot) in bytes.iter().zip(slots) {
        slot.write(T::truncating(match values_raised_by {
            None => byte.into(),
            Some(raise) => 1u32.wrapping_shl(byte.saturating_sub(raise).into()) & !1,
        }));
    }
}
