//! The two forms that write a board as one hexadecimal word: `hex` and `bits`.

use super::comment::{self, Comment};
use super::text::{Stretch, is_fence};
use super::{Entry, Options, cell, cursor::Cursor};
use crate::fault::Fault;
use crate::form::{DIGITS, Form};

#[derive(Default)]
pub struct WordReader {
    /// The fewest digits that a word has had.
    shortest: Option<usize>,
    /// The comments since the last word.
    stretch: Stretch,
}

impl WordReader {
    pub fn read(
        &mut self,
        form: Form,
        options: &Options,
        cursor: &mut Cursor,
        out: &mut Vec<Entry>,
    ) -> Result<(), Fault> {
        while let Some(line) = cursor.next_line()? {
            if options.skips(&line.text) {
                continue;
            }
            let cut = comment::cuts(&line.text).next();
            let word = cut.map_or(&*line.text, |(before, ..)| before).trim();
            match cut {
                Some((_, text, Comment::Tight)) if word.is_empty() => {
                    self.stretch.add_line(line.number, text, false)?;
                }
                Some((_, text, Comment::Tight)) => {
                    Stretch::default().add_aside(line.number, text, false)?
                }
                _ => {}
            }
            if word.is_empty() {
                continue;
            }
            if is_fence(word) {
                if options.strict {
                    return Err(Fault::not_strict(line.number));
                }
                continue;
            }
            let (cells, digits) =
                parse(form, word).map_err(|why| Fault::new(line.number, why).or_text())?;
            let is_short = digits < 16 && self.shortest == Some(16) && line.text.ends_with(word);
            if is_short && line.may_be_cut && !options.is_argument {
                let message =
                    format!("the input ends inside this word, after {digits} of 16 digits");
                return Err(Fault::new(line.number, message));
            }
            self.shortest = Some(self.shortest.map_or(digits, |shortest| shortest.min(digits)));
            self.stretch = Stretch::default();
            out.push(Entry::new(line.number, &cells)?);
        }
        Ok(())
    }
}

/// Refuses a hexadecimal word, and shows each way to read it.
pub fn check_is_none(line: u64, text: &str) -> Result<(), Fault> {
    let word = text.trim().trim_matches(['"', '\'']);
    // A short word may be a number, or a title such as "Feed".
    let is_ordinary = word.len() < 16
        && (cell::whole_number(word).is_some() || !word.contains(|c: char| c.is_ascii_digit()));
    let Some(help) = (!is_ordinary && !word.contains([' ', '/'])).then(|| readings(word)).flatten()
    else {
        return Ok(());
    };
    Err(Fault::new(line, "this is a hexadecimal word, which engines read in two ways")
        .with_help(help))
}

/// The help for a hexadecimal word, if `text` is one.
pub fn readings(text: &str) -> Option<String> {
    let reading = |(form, name)| {
        let (cells, _) = parse(form, text.trim()).ok()?;
        Some(format!("--from {name} reads it as {}", in_tiles(cells)))
    };
    let forms = [(Form::Hex, "hex"), (Form::Bits, "bits")];
    forms.into_iter().filter_map(reading).reduce(|hex, bits| format!("{hex}, and {bits}"))
}

fn in_tiles(cells: [u8; 16]) -> String {
    let tile = |&exponent: &u8| (1u32 << exponent & !1).to_string();
    let row = |row: &[u8]| row.iter().map(tile).collect::<Vec<_>>().join(" ");
    cells.chunks(4).map(row).collect::<Vec<_>>().join(" / ")
}

/// The exponents, and the number of digits.
fn parse(form: Form, word: &str) -> Result<([u8; 16], usize), String> {
    let word = word.trim_matches(['"', '\'']);
    let is_hex = form == Form::Hex;
    let (alphabet, expected) = match is_hex {
        true => (&DIGITS[..], "0-9 or a-h"),
        false => (&DIGITS[..16], "0-9 or a-f"),
    };
    // Leading zeros are optional in `bits`, so there a space could be the gap between two words.
    let is_spacer = |c: char| c == '_' || is_hex && matches!(c, ' ' | '/');
    let digits = word.strip_prefix("0x").or(word.strip_prefix("0X")).unwrap_or(word);

    let (mut cells, mut count) = ([0; 16], 0);
    for c in digits.chars().filter(|&c| !is_spacer(c)) {
        count += 1;
        let is_digit = |&digit: &u8| char::from(digit) == c.to_ascii_lowercase();
        let Some(exponent) = alphabet.iter().position(is_digit) else {
            return Err(format!("digit {count}: found {c:?}, expected {expected}"));
        };
        if let Some(cell) = cells.get_mut(count - 1) {
            *cell = exponent as u8;
        }
    }
    match (is_hex, count) {
        (true, 16) => {}
        (true, _) => return Err(format!("found {count} digits, expected 16")),
        (false, 1..=16) => cells[..count].reverse(),
        (false, _) => return Err(format!("found {count} digits, expected 1 to 16 in hexadecimal")),
    }
    Ok((cells, count))
}
