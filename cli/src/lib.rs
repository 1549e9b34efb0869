//! From bytes in to bytes out: read what has arrived, tilt it as one batch, write it, flush.
//!
//! It knows nothing of arguments, files or terminals, so the tests and the fuzzer can call it.
//! This is no public interface: the library is the crate `tilt2048`.

#![forbid(unsafe_code)]

pub mod fault;
pub mod form;
pub mod read;
mod write;

use encoding_rs_io::DecodeReaderBytesBuilder;
use fault::Fault;
use form::Form;
use read::{Entry, Reader};
use std::io::{self, Read, Write};
use tilt2048::{Board, Direction, WideBoard, batch};
use write::Writer;

const CHUNK: usize = 1 << 16;

pub const NO_DIRECTION: &str = "no direction for this board: give DIRECTION (up, down, left or \
    right), --dir-column, or JSON records such as {\"board\": ..., \"dir\": \"left\"}";

#[derive(Clone)]
pub struct Settings {
    pub reading: read::Options,
    pub to: Option<Form>,
    pub capped: bool,
    pub colour: bool,
}

#[derive(Debug)]
pub enum Failure {
    Input(Fault),
    /// The input is plain boards, and the command line names no direction.
    NoDirection,
    Read(io::Error),
    Write(io::Error),
}

/// Every answer is flushed before the next read, which may block, so a co-process never waits.
pub fn run(settings: &Settings, input: impl Read, mut output: impl Write) -> Result<(), Failure> {
    let mut input =
        DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
    let mut reader = Reader::new(&settings.reading);
    let mut writer = Writer::new(settings.reading.exponents, settings.colour);
    let (mut chunk, mut entries, mut answered) = (vec![0; CHUNK], Vec::new(), false);
    loop {
        let len = match input.read(&mut chunk) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            other => other.map_err(Failure::Read)?,
        };
        entries.clear();
        let read = reader.feed(&chunk[..len], len == 0, &mut entries);
        let is_plain = |entry: &Entry| !entry.is_record && entry.dir.is_none();
        let starts_with_plain_board = !answered && entries.first().is_some_and(is_plain);
        if starts_with_plain_board && settings.reading.direction.is_none() {
            return Err(Failure::NoDirection);
        }
        answered |= !entries.is_empty();

        let form = settings.to.unwrap_or(reader.form());
        let tilted = answer(&entries, settings, form, &mut writer);
        writer.flush_to(&mut output).map_err(Failure::Write)?;
        tilted.and(read).map_err(Failure::Input)?;
        if len == 0 {
            return Ok(());
        }
    }
}

/// Writes the results for the entries before the first fault.
fn answer(
    entries: &[Entry],
    settings: &Settings,
    form: Form,
    writer: &mut Writer,
) -> Result<(), Fault> {
    let mut dirs = Vec::with_capacity(entries.len());
    let mut boards = Vec::with_capacity(entries.len());
    let checked = entries.iter().try_for_each(|entry| {
        let dir = direction(entry, settings.reading.direction)?;
        boards.push(if settings.capped { tilt_capped(entry, dir)? } else { entry.board });
        dirs.push(dir);
        Ok(())
    });

    let tilted =
        if settings.capped { Ok(()) } else { batch::tilt_each_in_place(&mut boards, &dirs) };
    let failed = tilted.err().and_then(|error| error.index());
    for (entry, &board) in entries.iter().zip(&boards[..failed.unwrap_or(boards.len())]) {
        writer.write(board, entry, form)?;
    }
    // The batch's error names only the board. Tilting that board alone gives an error that names
    // the cell.
    if let Some((index, Err(overflow))) =
        failed.map(|index| (index, boards[index].tilt(dirs[index])))
    {
        let tile = overflow.tile();
        let message = format!("overflow: this {tile} would merge, and no larger tile is supported");
        let fault = Fault::new(entries[index].line, message);
        return Err(fault.in_cell(overflow.cell().index()));
    }
    checked
}

fn tilt_capped(entry: &Entry, dir: Direction) -> Result<WideBoard, Fault> {
    let board = Board::try_from(entry.board).map_err(|error| {
        let message = format!(
            "found {}, but with --capped the largest tile is 32768",
            entry.board.tile(error.cell())
        );
        Fault::new(entry.line, message).in_cell(error.cell().index())
    })?;
    Ok(board.tilt_capped(dir).into())
}

fn direction(entry: &Entry, given: Option<Direction>) -> Result<Direction, Fault> {
    let fault = |message: &str| Fault::new(entry.line, message);
    match (entry.dir.or(given), given) {
        (None, _) => Err(fault(NO_DIRECTION)),
        (Some(own), Some(given)) if own != given => Err(fault(&format!(
            "the input says {own} but DIRECTION is {given}: leave DIRECTION out to follow the input"
        ))),
        (Some(Direction::Up | Direction::Down), _) if entry.is_one_row => {
            Err(fault("one row tilts only left or right: give all four rows for up or down"))
        }
        (Some(dir), _) => Ok(dir),
    }
}
