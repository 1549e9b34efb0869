//! The two forms that write a board as one hexadecimal word: `hex` and `bits`.

use super::{Entry, Options, cell, cursor::Cursor, text::is_fence};
use crate::fault::{Fault, quoted};
use crate::form::{DIGITS, Form};

#[derive(Default)]
pub struct WordReader {
    /// The fewest digits that a word has had.
    shortest: Option<usize>,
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
            let word = line.text.split('#').next().unwrap_or_default().trim();
            if word.is_empty() || options.skips(&line.text) {
                continue;
            }
            if is_fence(word) {
                if options.strict {
                    return Err(Fault::not_strict(line.number, word));
                }
                continue;
            }
            let (cells, digits) = parse(form, word).map_err(|why| Fault::new(line.number, why))?;
            let is_short = digits < 16 && self.shortest == Some(16) && line.text.ends_with(word);
            if is_short && line.may_be_cut && !options.is_argument {
                let message = format!(
                    "the input ends inside this word: found {digits} digits, but each word above has 16"
                );
                return Err(Fault::new(line.number, message));
            }
            self.shortest = Some(self.shortest.map_or(digits, |shortest| shortest.min(digits)));
            out.push(Entry::new(line.number, &cells)?);
        }
        Ok(())
    }
}

/// If `text` is a hexadecimal word, the message that refuses it and shows both readings.
pub fn refusal(text: &str) -> Option<String> {
    let word = text.trim().trim_matches(['"', '\'']);
    // A short word may be a number, or a title such as "Feed".
    let is_ordinary = word.len() < 16
        && (cell::whole_number(word).is_some() || !word.contains(|c: char| c.is_ascii_digit()));
    if is_ordinary || word.contains([' ', '/']) {
        return None;
    }
    let [hex, bits] = [Form::Hex, Form::Bits].map(|form| parse(form, word));
    if hex.is_err() && bits.is_err() {
        return None;
    }
    let [hex, bits] = [hex, bits].map(|reading| match reading {
        Ok((cells, _)) => in_tiles(cells),
        Err(message) => format!("not possible: {message}"),
    });
    Some(format!(
        "{} is a hexadecimal word, which engines read in two ways. Choose one:\n  \
         --from hex  (top-left cell first)  {hex}\n  \
         --from bits (top-left cell last)   {bits}",
        quoted(word)
    ))
}

/// For `1012 1110 2222 0000`. It is only a hint, since such a line may be a mistyped row or a title.
pub fn grouped_hint(text: &str) -> Option<String> {
    let groups = text.split([' ', '/']).filter(|group| !group.is_empty()).count();
    let (cells, _) = parse(Form::Hex, text.trim()).ok().filter(|_| (2..=8).contains(&groups))?;
    Some(format!("if this is a hexadecimal word, --from hex reads it as {}", in_tiles(cells)))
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
