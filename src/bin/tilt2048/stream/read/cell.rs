//! One cell's text, in a grid or in JSON.

use crate::stream::fault::{Fault, Kind, quoted};
use tilt2048::WideBoard;

/// The cell's exponent, or a fault that says what was expected.
#[inline]
pub fn parse(text: &str, line: u64, exponents: bool) -> Result<u8, Fault> {
    exponent_of(text, exponents).ok_or_else(|| fault(text, line, exponents))
}

/// `text` is no cell.
pub fn fault(text: &str, line: u64, exponents: bool) -> Fault {
    let expected = match exponents {
        true => "an exponent from 0 to 31, or an empty cell (. - _)",
        false => "a power of two from 2 to 2147483648, or an empty cell (0 . - _)",
    };
    let message = format!("found {}, expected {expected}", quoted(text));
    Fault::of_kind(line, Kind::BadCell(text.into()), message)
}

/// For a bad cell that the opposite setting of `--exponents` would read. `reads_otherwise` says
/// whether that setting reads all the other cells too.
pub fn exponents_hint(
    fault: &Fault,
    exponents: bool,
    reads_otherwise: impl FnOnce() -> bool,
) -> Option<&'static str> {
    const MIXED: &str = "tile values stand among exponents here: write only exponents, or \
        write only tile values and drop --exponents";
    if !matches!(&fault.kind, Some(Kind::BadCell(text)) if is_cell(text, !exponents)) {
        return None;
    }
    match (exponents, reads_otherwise()) {
        (false, true) => Some("for exponents, add --exponents"),
        (false, false) => None,
        (true, true) => Some("for tile values, drop --exponents"),
        (true, false) => Some(MIXED),
    }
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
fn exponent_of(text: &str, exponents: bool) -> Option<u8> {
    const EMPTY: [&str; 8] = [".", "-", "null", "None", "NA", "<NA>", "nil", "empty"];
    let is_empty = || EMPTY.contains(&text) || text.bytes().all(|byte| byte == b'_');
    exponent(whole_number(text).or_else(|| is_empty().then_some(0))?, exponents)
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
