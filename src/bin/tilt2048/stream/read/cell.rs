//! One cell's text, in a grid or in JSON.

use crate::stream::fault::quoted;
use tilt2048::WideBoard;

/// The cell's exponent, or a message that says what was expected.
#[inline]
pub fn parse(text: &str, exponents: bool) -> Result<u8, String> {
    exponent_of(text, exponents).ok_or_else(|| {
        let number = whole_number(text);
        let expected = match (exponents, number) {
            (true, Some(32..)) => "an exponent from 0 to 31; for tile values, drop --exponents",
            (true, _) => "an exponent from 0 to 31, or an empty cell (. - _)",
            (false, Some(1..=31)) => {
                "0 or a power of two from 2 up; for exponents, add --exponents"
            }
            (false, _) => "a power of two from 2 to 2147483648, or an empty cell (0 . - _)",
        };
        format!("found {}, expected {expected}", quoted(text))
    })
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

#[inline]
fn exponent_of(text: &str, exponents: bool) -> Option<u8> {
    const EMPTY: [&str; 8] = [".", "-", "null", "None", "NA", "<NA>", "nil", "empty"];
    let is_empty = || EMPTY.contains(&text) || text.bytes().all(|byte| byte == b'_');
    exponent(whole_number(text).or_else(|| is_empty().then_some(0))?, exponents)
}

/// Reads `2048`, `2048.0`, `2.048e+03` and `2,048` exactly: a float would round 2.0000000000000001.
pub fn whole_number(text: &str) -> Option<u64> {
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    if is_digits(text) {
        return text.parse().ok();
    }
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
