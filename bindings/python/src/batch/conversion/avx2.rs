//! The conversions, 32 numbers at a time. The compiler's own loops take twice as long on tile
//! values.

use super::{Encoding, Exchange, FLOAT_BIAS, Number, widen};
use std::arch::x86_64::*;
use std::mem::MaybeUninit;

const BLOCK: usize = 32;

/// [`Exchange::convert_portably`] with AVX2. `VALUES` says whether the encoding is of tile values.
#[target_feature(enable = "avx2")]
pub fn convert<T: Number, const VALUES: bool>(encoding: Encoding, exchange: Exchange<T>) -> bool {
    // 64-bit tile values spill vectors. An aligned local aligns the frame, so that none crosses a page.
    std::hint::black_box(&MaybeUninit::<__m256i>::uninit());
    let raise = encoding.values_raised_by.unwrap_or(0);
    let (limit, mut faults) = (_mm256_set1_epi8(encoding.limit as i8), _mm256_setzero_si256());
    let Exchange { numbers, narrowed, bytes, slots } = exchange;
    // A macro, because a closure with two callers is not inlined.
    macro_rules! narrow {
        ($numbers:expr, $narrowed:expr) => {
            let block = narrow_block::<T, VALUES>($numbers, raise, &mut faults);
            faults = _mm256_or_si256(faults, _mm256_subs_epu8(block, limit));
            // SAFETY: a block of bytes is one vector.
            unsafe { _mm256_storeu_si256($narrowed.as_mut_ptr().cast(), block) };
        };
    }
    let incoming = numbers.chunks_exact(BLOCK).zip(narrowed.chunks_exact_mut(BLOCK));
    let outgoing = bytes.chunks_exact(BLOCK).zip(slots.chunks_exact_mut(BLOCK));
    if incoming.len() == outgoing.len() {
        for ((numbers, narrowed), (bytes, slots)) in incoming.zip(outgoing) {
            narrow!(numbers, narrowed);
            widen_block::<T, VALUES>(bytes, raise, slots);
        }
    } else {
        for (bytes, slots) in outgoing {
            widen_block::<T, VALUES>(bytes, raise, slots);
        }
        for (numbers, narrowed) in incoming {
            narrow!(numbers, narrowed);
        }
    }

    let (read, written) = (numbers.len() / BLOCK * BLOCK, bytes.len() / BLOCK * BLOCK);
    let rest = Exchange {
        numbers: &numbers[read..],
        narrowed: &mut narrowed[read..],
        bytes: &bytes[written..],
        slots: &mut slots[written..],
    };
    rest.convert_portably(encoding) && _mm256_testz_si256(faults, faults) == 1
}

/// A number that is not allowed gives a byte above every limit, or sets a bit in `faults`.
#[inline]
#[target_feature(enable = "avx2")]
fn narrow_block<T: Number, const VALUES: bool>(
    numbers: &[T],
    raise: u8,
    faults: &mut __m256i,
) -> __m256i {
    let mut words = load_words(numbers, faults);
    if !VALUES {
        let [a, b, c, d] = words;
        return _mm256_packs_epi16(_mm256_packs_epi32(a, b), _mm256_packs_epi32(c, d));
    }
    for word in &mut words {
        let less_two = _mm256_sub_epi32(*word, _mm256_set1_epi32(2));
        *faults = _mm256_or_si256(*faults, _mm256_and_si256(*word, less_two));
        *word = _mm256_srli_epi32::<23>(_mm256_castps_si256(_mm256_cvtepi32_ps(*word)));
    }
    // 2^31 converts to a negative float, whose sign must go.
    let fields = |a, b| _mm256_and_si256(_mm256_packus_epi32(a, b), _mm256_set1_epi16(0xFF));
    let fields = _mm256_packus_epi16(fields(words[0], words[1]), fields(words[2], words[3]));
    _mm256_subs_epu8(fields, _mm256_set1_epi8((FLOAT_BIAS - raise) as i8))
}

/// A block as 32-bit words. The bits that do not fit go to `faults`.
///
/// Each half of the block stays in its own half of the vectors, where packing leaves it in order.
#[inline]
#[target_feature(enable = "avx2")]
fn load_words<T: Number>(numbers: &[T], faults: &mut __m256i) -> [__m256i; 4] {
    let (start, zero) = (numbers[..BLOCK].as_ptr().cast::<__m128i>(), _mm256_setzero_si256());
    // SAFETY: each half of a block is as many half vectors as a `T` has bytes.
    let load =
        |at: usize| unsafe { _mm256_loadu2_m128i(start.add(size_of::<T>() + at), start.add(at)) };
    let spread = |a, b| {
        let (low, high) = (_mm256_unpacklo_epi16, _mm256_unpackhi_epi16);
        [low(a, zero), high(a, zero), low(b, zero), high(b, zero)]
    };
    let mut low_halves = |at: usize| {
        let (a, b) = (_mm256_castsi256_ps(load(at)), _mm256_castsi256_ps(load(at + 1)));
        let high_halves = _mm256_castps_si256(_mm256_shuffle_ps::<0b11_01_11_01>(a, b));
        *faults = _mm256_or_si256(*faults, high_halves);
        _mm256_castps_si256(_mm256_shuffle_ps::<0b10_00_10_00>(a, b))
    };
    match size_of::<T>() {
        1 => spread(_mm256_unpacklo_epi8(load(0), zero), _mm256_unpackhi_epi8(load(0), zero)),
        2 => spread(load(0), load(1)),
        4 => [load(0), load(1), load(2), load(3)],
        _ => [low_halves(0), low_halves(2), low_halves(4), low_halves(6)],
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn widen_block<T: Number, const VALUES: bool>(
    bytes: &[u8],
    raise: u8,
    slots: &mut [MaybeUninit<T>],
) {
    if !VALUES {
        // A copy, so that the compiler knows it to be apart from the slots.
        let bytes: [u8; BLOCK] = bytes.try_into().expect("it is a block");
        return widen(None, &bytes, &mut slots[..BLOCK]);
    }
    let tiles = |at: usize| {
        // SAFETY: it reads these eight bytes.
        let exponents =
            _mm256_cvtepu8_epi32(unsafe { _mm_loadl_epi64(bytes[at..at + 8].as_ptr().cast()) });
        // An empty cell's count wraps around, and shifts the 2 out.
        let counts = _mm256_sub_epi32(exponents, _mm256_set1_epi32(i32::from(raise) + 1));
        _mm256_sllv_epi32(_mm256_set1_epi32(2), counts)
    };
    store_words([tiles(0), tiles(8), tiles(16), tiles(24)], slots);
}

/// A block of words in plain order, each of which fits a `T`.
#[inline]
#[target_feature(enable = "avx2")]
fn store_words<T: Number>(words: [__m256i; 4], slots: &mut [MaybeUninit<T>]) {
    let ([a, b, c, d], start) = (words, slots[..BLOCK].as_mut_ptr().cast::<__m256i>());
    let shorts = [_mm256_packus_epi32(a, b), _mm256_packus_epi32(c, d)];
    for at in 0..size_of::<T>() {
        let vector = match size_of::<T>() {
            1 => _mm256_permutevar8x32_epi32(
                _mm256_packus_epi16(shorts[0], shorts[1]),
                _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7),
            ),
            2 => _mm256_permute4x64_epi64::<0b11_01_10_00>(shorts[at]),
            4 => words[at],
            _ if at % 2 == 0 => _mm256_cvtepu32_epi64(_mm256_castsi256_si128(words[at / 2])),
            _ => _mm256_cvtepu32_epi64(_mm256_extracti128_si256::<1>(words[at / 2])),
        };
        // SAFETY: a block is as many vectors as a `T` has bytes.
        unsafe { _mm256_storeu_si256(start.add(at), vector) };
    }
}
