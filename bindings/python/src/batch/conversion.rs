//! Between an array's integers and exponent bytes, in loops that the compiler vectorises.

use crate::arrays::{IntegerType, Memory, with_width};
use std::ops::Range;
use tilt2048::WideBoard;

/// How an array of 16 integers for each board holds its tiles.
#[derive(Clone, Copy)]
pub struct Encoding {
    pub integers: IntegerType,
    /// For tile values, what is added to each tile's exponent. It makes the largest tile of the
    /// dtype the top tile, so that the kernel itself finds a result that does not fit.
    pub values_raised_by: Option<u8>,
}

impl Encoding {
    pub fn exponents(integers: IntegerType) -> Encoding {
        Encoding { integers, values_raised_by: None }
    }

    pub fn values(integers: IntegerType) -> Encoding {
        Encoding {
            integers,
            values_raised_by: Some(WideBoard::MAX_EXPONENT - integers.top_exponent()),
        }
    }

    /// The same, with every exponent as it really is.
    pub fn unraised(self) -> Encoding {
        Encoding { values_raised_by: self.values_raised_by.map(|_| 0), ..self }
    }

    /// Whether the array already holds wide boards.
    pub fn is_bytes(self) -> bool {
        self.integers.width == 1 && self.values_raised_by.is_none()
    }

    /// Converts the numbers at `range`. If that is false, one of them is no cell.
    ///
    /// # Safety
    /// As for [`Memory::items`].
    pub unsafe fn narrow(self, from: Memory, range: Range<usize>, to: &mut [u8]) -> bool {
        let Some(raise) = self.values_raised_by else {
            // SAFETY: the caller's word.
            return unsafe {
                narrow_up_to(WideBoard::MAX_EXPONENT, self.integers, from, range, to)
            };
        };
        let (too_large, bias) =
            (u64::MAX << self.integers.top_exponent() << 1, u32::from(127 - raise));
        let mut words = [0; 256];
        #[allow(clippy::unnecessary_cast)]
        let mut convert = |start: usize, to: &mut [u8]| {
            with_width!(self.integers.width, T => {
                // SAFETY: the caller's word.
                let (from, words) = (&unsafe { from.items::<T>() }[start..], &mut words[..to.len()]);
                let faults = vectorised(#[inline(always)] || {
                    let mut faults = 0;
                    for (&value, word) in from.iter().zip(&mut *words) {
                        // Only 0 and the powers of two from 2 up share no bit with themselves less 2.
                        faults |= value & (value.wrapping_sub(2) | too_large as T);
                        // Vectors can convert to a float, but cannot count zeros.
                        *word = ((value as i32 as f32).to_bits() >> 23 & 0xFF).saturating_sub(bias);
                    }
                    faults
                });
                narrow_words(words, to);
                faults == 0
            })
        };
        let pieces = to[..range.len()].chunks_mut(256);
        range.step_by(256).zip(pieces).all(|(start, to)| convert(start, to))
    }

    /// Undoes [`narrow`](Self::narrow), from `start` on.
    ///
    /// # Safety
    /// As for [`Memory::slots`].
    #[allow(clippy::unnecessary_cast)]
    pub unsafe fn widen(self, from: &[u8], to: Memory, start: usize) {
        with_width!(self.integers.width, T => {
            // SAFETY: the caller's word, and each slot gets a number.
            let slots = &mut unsafe { to.slots::<T>() }[start..][..from.len()];
            // NumPy aligns arrays to half a vector.
            let head = slots.as_ptr().align_offset(32).min(from.len());
            let (from, slots) = (from.split_at(head), slots.split_at_mut(head));
            for pairs in [from.0.iter().zip(slots.0), from.1.iter().zip(slots.1)] {
                vectorised(#[inline(always)] || match self.values_raised_by {
                    None => pairs.for_each(|(&exponent, slot)| _ = slot.write(exponent as T)),
                    Some(raise) => pairs.for_each(|(&exponent, slot)| {
                        let tile = 1u32.wrapping_shl(exponent.saturating_sub(raise).into()) & !1;
                        slot.write(tile as T);
                    }),
                });
            }
        })
    }
}

/// Converts the numbers at `range` to bytes. If that is false, one is negative or above `limit`,
/// which is one less than a power of two.
///
/// # Safety
/// As for [`Memory::items`].
#[allow(clippy::unnecessary_cast)]
pub unsafe fn narrow_up_to(
    limit: u8,
    integers: IntegerType,
    from: Memory,
    range: Range<usize>,
    to: &mut [u8],
) -> bool {
    if integers.width == 4 {
        // SAFETY: the caller's word.
        return narrow_words(&unsafe { from.items() }[range], to) <= limit.into();
    }
    with_width!(integers.width, T => {
        // SAFETY: the caller's word.
        let from = &unsafe { from.items::<T>() }[range];
        vectorised(#[inline(always)] || {
            let mut union = 0;
            for (&number, byte) in from.iter().zip(to) {
                union |= number;
                // The mask lets the compiler pack with saturation, which takes fewer instructions.
                *byte = (number & limit as T) as u8;
            }
            union <= limit as T
        })
    })
}

/// Converts words that are below 256 to bytes, and returns the union of them all. The common dtype
/// gets its own instructions, 4 shuffles for 32 words where the compiler takes 14.
fn narrow_words(from: &[u32], to: &mut [u8]) -> u32 {
    #[allow(unused_mut)]
    let (mut done, mut union) = (0, 0);
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        // SAFETY: the CPU has AVX2.
        (done, union) = unsafe { narrow_words_with_avx2(from, to) };
    }
    for (&word, byte) in from[done..].iter().zip(&mut to[done..]) {
        (union, *byte) = (union | word, word as u8);
    }
    union
}

/// Returns the number of words done, and their union.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
fn narrow_words_with_avx2(from: &[u32], to: &mut [u8]) -> (usize, u32) {
    use std::{arch::x86_64::*, mem::transmute};
    let (mut done, mut union) = (0, _mm256_setzero_si256());
    for (words, bytes) in from.chunks_exact(32).zip(to.chunks_exact_mut(32)) {
        // SAFETY: the chunks are four vectors and one.
        unsafe {
            let [a, b, c, d] = words.as_ptr().cast::<[__m256i; 4]>().read_unaligned();
            union = _mm256_or_si256(
                union,
                _mm256_or_si256(_mm256_or_si256(a, b), _mm256_or_si256(c, d)),
            );
            let packed = _mm256_packus_epi16(_mm256_packus_epi32(a, b), _mm256_packus_epi32(c, d));
            let in_order =
                _mm256_permutevar8x32_epi32(packed, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
            _mm256_storeu_si256(bytes.as_mut_ptr().cast(), in_order);
        }
        done += 32;
    }
    // SAFETY: any vector is eight words.
    let words = unsafe { transmute::<__m256i, [u32; 8]>(union) };
    (done, words.into_iter().fold(0, |union, word| union | word))
}

/// Compiles `work` a second time, for AVX2.
#[inline(always)]
fn vectorised<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        #[target_feature(enable = "avx2")]
        fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: the CPU has AVX2.
        return unsafe { with_avx2(work) };
    }
    work()
}
