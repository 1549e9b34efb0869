//! Writes boards in each form.

use crate::{
    fault::Fault,
    form::{DIGITS, Form},
    read::Entry,
};
use anstyle::{Ansi256Color, Style};
use std::array;
use std::io::{self, Write};
use tilt2048::WideBoard;

/// From the 256-colour palette, in mid tones that show on both light and dark terminals.
const PALETTE: [u8; 12] = [244, 109, 37, 214, 208, 202, 196, 178, 70, 33, 99, 201];

/// Room for the longest tile in colour.
const PADDED: usize = 32;
/// Room for a board of those, and for the padding of its last cell.
const BOARD: usize = 18 * PADDED;
const WIDEST: usize = 10;

/// One exponent as it is written.
#[derive(Clone, Copy)]
struct CellText {
    bytes: [u8; PADDED],
    len: usize,
}

/// One board's text, as it is put together.
struct BoardText<'a> {
    bytes: &'a mut [u8; BOARD],
    len: usize,
}

impl BoardText<'_> {
    /// A copy of fixed size, cut back, is several times as fast as one of a size that varies.
    #[inline(always)]
    fn cell(&mut self, cell: &CellText) {
        self.bytes[self.len..][..PADDED].copy_from_slice(&cell.bytes);
        self.len += cell.len;
    }

    #[inline(always)]
    fn mark(&mut self, mark: &[u8]) {
        self.bytes[self.len..][..mark.len()].copy_from_slice(mark);
        self.len += mark.len();
    }
}

pub struct Writer {
    /// For each width of a column, from 0, each exponent.
    cells: Vec<[CellText; 32]>,
    /// The width of each exponent on screen, where colour codes take no room.
    widths: [usize; 32],
    board: [u8; BOARD],
    text: Vec<u8>,
    wrote_a_board: bool,
}

impl Writer {
    pub fn new(exponents: bool, colour: bool) -> Writer {
        let number = |exponent: usize| {
            if exponents || exponent == 0 { exponent as u32 } else { 1 << exponent }
        };
        let widths = array::from_fn(|exponent| number(exponent).to_string().len());
        let cell = |exponent: usize, width: usize| {
            let shade = Ansi256Color(PALETTE[exponent.min(PALETTE.len() - 1)]);
            let style = if colour { shade.on_default() } else { Style::new() };
            let indent = " ".repeat(width.saturating_sub(widths[exponent]));
            let (text, mut bytes) =
                (format!("{indent}{style}{}{style:#}", number(exponent)), [0; PADDED]);
            bytes[..text.len()].copy_from_slice(text.as_bytes());
            CellText { bytes, len: text.len() }
        };
        let cells =
            (0..=WIDEST).map(|width| array::from_fn(|exponent| cell(exponent, width))).collect();
        Writer { cells, widths, board: [0; BOARD], text: Vec::new(), wrote_a_board: false }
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
        let texts = &self.cells[self.widths[usize::from(largest)]];
        let mut board = BoardText { bytes: &mut self.board, len: 0 };
        for row in cells.chunks_exact(4) {
            for (&exponent, before) in row.iter().zip([b"\n", b" ", b" ", b" "]) {
                board.mark(before);
                board.cell(&texts[usize::from(exponent) % 32]);
            }
        }
        // The first line break is the blank line between two boards.
        self.text.extend_from_slice(&board.bytes[usize::from(!self.wrote_a_board)..board.len]);
    }

    fn json(&mut self, cells: &[u8]) {
        let (texts, is_matrix) = (&self.cells[0], cells.len() > 4);
        let mut board = BoardText { bytes: &mut self.board, len: 0 };
        for row in cells.chunks_exact(4) {
            board.mark(b",");
            for (&exponent, before) in row.iter().zip([b"[", b",", b",", b","]) {
                board.mark(before);
                board.cell(&texts[usize::from(exponent) % 32]);
            }
            board.mark(b"]");
        }
        self.text.extend(is_matrix.then_some(b'['));
        self.text.extend_from_slice(&board.bytes[1..board.len]);
        self.text.extend(is_matrix.then_some(b']'));
    }
}

fn digit(&exponent: &u8) -> u8 {
    DIGITS[usize::from(exponent)]
}

fn check_fit(cells: &[u8], digits: usize, form: &str, origin: &Entry) -> Result<(), Fault> {
    const WAY_OUT: &str = "use --to grid or --to json";
    if origin.is_one_row {
        let message = format!("{form} cannot hold a single row");
        return Err(Fault::new(origin.line, message).with_help(WAY_OUT));
    }
    let Some(index) = cells.iter().position(|&exponent| usize::from(exponent) >= digits) else {
        return Ok(());
    };
    let (tile, top) = (1u32 << cells[index], 1u32 << (digits - 1));
    let way_out = match form == "bits" && usize::from(cells[index]) < DIGITS.len() {
        true => "use --to hex, --to grid or --to json, or keep 32768 from merging with --capped",
        false => WAY_OUT,
    };
    let message = format!("the result has {tile} here, but {form} holds only up to {top}");
    Err(Fault::new(origin.line, message).in_cell(index).with_help(way_out))
}
