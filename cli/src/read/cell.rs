//! One cell's text, in a grid or in JSON.

use crate::fault::{Cure, Fault, quoted};
use tilt2048::WideBoard;

/// The fault of the first of `cells` that is none. They start at index `first` of their board.
pub fn first_fault(
    cells: &[&str],
    first: usize,
    line_of: impl Fn(usize) -> u64,
    exponents: bool,
) -> Option<Fault> {
    let at = cells.iter().position(|cell| !is_cell(cell, exponents))?;
    Some(fault(cells[at], line_of(at), exponents).in_cell(first + at))
}

/// `text` is no cell.
pub fn fault(text: &str, line: u64, exponents: bool) -> Fault {
    let expected = match exponents {
        true => "an exponent from 0 to 31, or an empty cell",
        false => "a power of two from 2 to 2^31, or an empty cell",
    };
    let fault = Fault::new(line, format!("found {}, expected {expected}", quoted(text)));
    if exponents && is_cell(text, false) { fault.with_cure(Cure::NoExponents) } else { fault }
}

/// The number of up to 7 digits that `text` starts with, and its length. Tiles vary in length at
/// random, so it has no branch on that. It needs 8 bytes of text.
#[inline(always)]
pub fn leading_number(text: &[u8]) -> Option<(u64, usize)> {
    const BYTES: u64 = 0x0101_0101_0101_0101;
    let digits = u64::from_le_bytes(*text.first_chunk()?) ^ (BYTES * u64::from(b'0'));
    // Digits are now the bytes below 10: those that stay below 128 when 118 is added.
    let others = (digits | digits.wrapping_add(BYTES * 118)) & (BYTES * 128);
    let len = others.trailing_zeros() as usize / 8;
    // A leading zero is left to the general readers. One comparison, so that it takes no branch.
    if !(1..8).contains(&len) || (digits & 0xFF) * 8 + 1 < len as u64 {
        return None;
    }
    let digits = digits << (64 - 8 * len);
    let pairs = (digits * 10 + (digits >> 8)) & 0x00FF_00FF_00FF_00FF;
    let fours = (pairs * 100 + (pairs >> 16)) & 0x0000_FFFF_0000_FFFF;
    Some(((fours & 0xFFFF) * 10_000 + (fours >> 32), len))
}

/// Has no branch on whether the cell is empty, which no CPU could predict.
#[inline(always)]
pub fn exponent(number: u64, exponents: bool) -> Option<u8> {
    let is_tile = number & (number.wrapping_sub(1) | 1) == 0;
    let exponent = if exponents { number } else { (number | 1).ilog2().into() };
    ((exponents || is_tile) && exponent <= WideBoard::MAX_EXPONENT.into()).then_some(exponent as u8)
}

pub fn is_cell(text: &str, exponents: bool) -> bool {
    exponent_of(text, exponents).is_some()
}

/// A cell, or a number that stands for one but has a wrong value.
pub fn is_cell_or_number(text: &str, exponents: bool) -> bool {
    is_cell(text, exponents) || whole_number(text).is_some()
}

#[inline]
pub fn exponent_of(text: &str, exponents: bool) -> Option<u8> {
    let number = match text.as_bytes() {
        [b'0'..=b'9', ..] => whole_number(text)?,
        b"" | b"." | b"-" | b"null" | b"None" | b"NA" | b"<NA>" | b"nil" | b"empty" => 0,
        [b'_', rest @ ..] if rest.iter().all(|&byte| byte == b'_') => 0,
        [b'[', .., b']'] => whole_number(text[1..text.len() - 1].trim())?,
        _ => return None,
    };
    exponent(number, exponents)
}

/// Reads `2048`, `2048.0`, `2.048e+03` and `2,048` exactly: a float would round 2.0000000000000001.
#[inline]
pub fn whole_number(text: &str) -> Option<u64> {
    if !text.starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    text.parse().ok().or_else(|| formatted_number(text))
}

/// A number with groups of digits, a fraction or a power of ten.
fn formatted_number(text: &str) -> Option<u64> {
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    if let Some((head, groups)) = text.split_once(',') {
        let is_grouped = (1..=3).contains(&head.len())
            && !head.starts_with('0')
            && groups.split(',').all(|group| group.len() == 3);
        let digits = text.replace(',', "");
        return digits.parse().ok().filter(|_| is_grouped && is_digits(&digits));
    }

    let (mantissa, power) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    if whole.is_empty() || !is_digits(whole) || !is_digits(fraction) {
        return None;
    }
    let power = i64::from(power.parse::<i32>().ok()?);
    let digits = [whole, fraction].concat();
    let significant = digits.trim_end_matches('0');
    if significant.is_empty() {
        return Some(0);
    }
    let zeros = u32::try_from(power + whole.len() as i64 - significant.len() as i64).ok()?;
    significant.parse::<u64>().ok()?.checked_mul(10u64.checked_pow(zeros)?)
}
