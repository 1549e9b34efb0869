//! Writes boards in each form.

use crate::stream::{
    fault::Fault,
    form::{DIGITS, Form},
    read::Entry,
};
use anstyle::{Ansi256Color, Style};
use std::io::{self, Write};
use tilt2048::WideBoard;

/// From the 256-colour palette, in mid tones that show on both light and dark terminals.
const PALETTE: [u8; 12] = [244, 109, 37, 214, 208, 202, 196, 178, 70, 33, 99, 201];

/// Room for the longest tile in colour.
const PADDED: usize = 32;

/// One exponent as it is written.
struct CellText {
    bytes: [u8; PADDED],
    len: usize,
    /// The width on screen, where colour codes take no room.
    width: usize,
}

pub struct Writer {
    cells: Vec<CellText>,
    text: Vec<u8>,
    wrote_a_board: bool,
}

impl Writer {
    pub fn new(exponents: bool, colour: bool) -> Writer {
        let cell = |exponent: u8| {
            let number =
                if exponents || exponent == 0 { exponent.into() } else { 1u32 << exponent };
            let shade = Ansi256Color(PALETTE[usize::from(exponent).min(PALETTE.len() - 1)]);
            let style = if colour { shade.on_default() } else { Style::new() };
            let (text, mut bytes) = (format!("{style}{number}{style:#}"), [0; PADDED]);
            bytes[..text.len()].copy_from_slice(text.as_bytes());
            CellText { bytes, len: text.len(), width: number.to_string().len() }
        };
        let cells = (0..=WideBoard::MAX_EXPONENT).map(cell).collect();
        Writer { cells, text: Vec::new(), wrote_a_board: false }
    }

    /// Adds the whole board, or nothing if `form` cannot hold it. `origin` is where it came from.
    pub fn write(&mut self, board: WideBoard, origin: &Entry, form: Form) -> Result<(), Fault> {
        let exponents = board.to_exponents();
        let cells = &exponents[..if origin.is_one_row { 4 } else { 16 }];
        match form {
            Form::Grid => self.grid(cells, board.max_exponent()),
            Form::Json => self.json(cells),
            Form::Hex => {
                check_fit(cells, DIGITS.len(), "hex", origin)?;
                self.text.extend(cells.iter().map(digit));
            }
            Form::Bits => {
                check_fit(cells, 16, "bits", origin)?;
                self.text.extend(b"0x");
                self.text.extend(cells.iter().rev().map(digit));
            }
        }
        self.text.push(b'\n');
        self.wrote_a_board = true;
        Ok(())
    }

    pub fn flush_to(&mut self, output: &mut impl Write) -> io::Result<()> {
        output.write_all(&self.text)?;
        self.text.clear();
        output.flush()
    }

    fn grid(&mut self, cells: &[u8], largest: u8) {
        let widest = self.cells[usize::from(largest)].width;
        for (index, &exponent) in cells.iter().enumerate() {
            match index % 4 {
                0 if index == 0 && !self.wrote_a_board => {}
                0 => self.text.push(b'\n'),
                _ => self.text.push(b' '),
            }
            let cell = &self.cells[usize::from(exponent)];
            append(&mut self.text, &[b' '; PADDED], widest - cell.width);
            append(&mut self.text, &cell.bytes, cell.len);
        }
    }

    fn json(&mut self, cells: &[u8]) {
        let brackets = if cells.len() == 4 { 1 } else { 2 };
        self.text.extend(&b"[["[..brackets]);
        for (index, &exponent) in cells.iter().enumerate() {
            match index % 4 {
                0 if index == 0 => {}
                0 => self.text.extend(b"],["),
                _ => self.text.push(b','),
            }
            let cell = &self.cells[usize::from(exponent)];
            append(&mut self.text, &cell.bytes, cell.len);
        }
        self.text.extend(&b"]]"[..brackets]);
    }
}

/// A copy of fixed size, cut back, is several times as fast as one of a size that varies.
#[inline(always)]
fn append(text: &mut Vec<u8>, bytes: &[u8; PADDED], len: usize) {
    let end = text.len() + len;
    text.extend_from_slice(bytes);
    text.truncate(end);
}

fn digit(&exponent: &u8) -> u8 {
    DIGITS[usize::from(exponent)]
}

fn check_fit(cells: &[u8], digits: usize, form: &str, origin: &Entry) -> Result<(), Fault> {
    const WAY_OUT: &str = "use --to grid or --to json";
    if origin.is_one_row {
        let message = format!("{form} cannot hold a single row: {WAY_OUT}");
        return Err(Fault::new(origin.line, message));
    }
    let Some(index) = cells.iter().position(|&exponent| usize::from(exponent) >= digits) else {
        return Ok(());
    };
    let (tile, top) = (1u32 << cells[index], 1u32 << (digits - 1));
    let message =
        format!("the result has {tile} here, but {form} holds only up to {top}: {WAY_OUT}");
    Err(Fault::new(origin.line, message).in_cell(index))
}
