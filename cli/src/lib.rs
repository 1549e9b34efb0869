//! From bytes in to bytes out: read what has arrived, tilt it as one batch or check it, and flush.
//!
//! It knows nothing of arguments, files or terminals, so the tests and the fuzzer can call it.
//! This is no public interface: the library is the crate `tilt2048`.

pub mod advice;
mod check;
pub mod fault;
pub mod form;
pub mod read;
mod skip_pattern;
mod write;

use check::Checker;
use encoding_rs_io::DecodeReaderBytesBuilder;
use fault::Fault;
use form::Form;
use read::{Entry, Move, Reader};
use std::io::{self, Read, Write};
use tilt2048::{Board, Direction, batch};
use write::Writer;

const CHUNK: usize = 1 << 16;

pub const NO_DIRECTION: &str = "no direction for this board";
pub const GIVE_A_DIRECTION: &str =
    "give DIRECTION (up, down, left or right), --dir-column, or a \"dir\" in each JSON record";

#[derive(Clone, Default)]
pub struct Settings {
    pub reading: read::Options,
    pub to: Option<Form>,
    pub capped: bool,
    pub colour: bool,
    /// What messages call the input.
    pub input_name: String,
}

#[derive(Debug)]
pub enum Failure {
    /// `text` is the line at fault, if it is still known, and `head` is the start of the input.
    Input {
        fault: Fault,
        text: Option<String>,
        head: Vec<u8>,
    },
    /// The input is plain boards, and the command line names no direction.
    NoDirection,
    NoMoveToCheck,
    WrongSteps,
    Read(io::Error),
    Write(io::Error),
}

/// Tilts each board. Every answer is flushed before the next read, which may block, so a
/// co-process never waits.
pub fn run(settings: &Settings, input: impl Read, mut output: impl Write) -> Result<(), Failure> {
    let mut writer = Writer::new(settings.reading.exponents, settings.colour);
    let mut answered = false;
    for_each_batch(&settings.reading, input, |entries, form| {
        let is_plain = |entry: &Entry| !entry.is_record && entry.dir == Move::Missing;
        let starts_with_plain_board = !answered && entries.first().is_some_and(is_plain);
        if starts_with_plain_board && settings.reading.direction.is_none() {
            return Err(Failure::NoDirection);
        }
        answered |= !entries.is_empty();
        let tilted = answer(entries, settings, settings.to.unwrap_or(form), &mut writer);
        writer.flush_to(&mut output).map_err(Failure::Write)?;
        Ok(tilted.err())
    })
}

/// Checks the boards as games, and reports each wrong step before the next read.
pub fn check(settings: &Settings, input: impl Read, mut output: impl Write) -> Result<(), Failure> {
    let options = read::Options { takes_any_move: true, ..settings.reading.clone() };
    let mut checker = Checker::new(settings);
    let mut print = |report: &mut String| {
        match output.write_all(std::mem::take(report).as_bytes()).and_then(|()| output.flush()) {
            // The status is the verdict, even if nobody reads the report to its end.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            other => other.map_err(Failure::Write),
        }
    };
    for_each_batch(&options, input, |entries, _| {
        let checked = entries.iter().try_for_each(|entry| checker.take(entry));
        print(&mut checker.report)?;
        Ok(checked.err())
    })?;
    let counts = checker.finish();
    print(&mut checker.report)?;
    match counts {
        (_, 1..) => Err(Failure::WrongSteps),
        (0, _) => Err(Failure::NoMoveToCheck),
        _ => Ok(()),
    }
}

/// Passes the boards to `take` as they arrive. It returns the fault of the first that it refuses.
fn for_each_batch(
    options: &read::Options,
    input: impl Read,
    mut take: impl FnMut(&[Entry], Form) -> Result<Option<Fault>, Failure>,
) -> Result<(), Failure> {
    let mut input =
        DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
    let (mut reader, mut chunk, mut entries) = (Reader::new(options), vec![0; CHUNK], Vec::new());
    loop {
        let len = match input.read(&mut chunk) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            other => other.map_err(Failure::Read)?,
        };
        entries.clear();
        let read = reader.feed(&chunk[..len], len == 0, &mut entries);
        if let Some(fault) = take(&entries, reader.form())?.or(read.err()) {
            let (text, head) = (reader.seen.line(fault.line), reader.seen.head().into());
            return Err(Failure::Input { fault, text, head });
        }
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
        boards.push(if settings.capped {
            packed(entry)?.tilt_capped(dir).into()
        } else {
            entry.board
        });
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
        let fault = Fault::new(entries[index].line, message).with_help("remove this board");
        return Err(fault.in_cell(overflow.cell().index()));
    }
    checked
}

/// The board for `--capped`.
fn packed(entry: &Entry) -> Result<Board, Fault> {
    Board::try_from(entry.board).map_err(|error| {
        let tile = entry.board.tile(error.cell());
        let message = format!("found {tile}, but with --capped the largest tile is 32768");
        Fault::new(entry.line, message).in_cell(error.cell().index()).with_help("drop --capped")
    })
}

fn direction(entry: &Entry, given: Option<Direction>) -> Result<Direction, Fault> {
    let fault = |message: &str, help: &str| Err(Fault::new(entry.line, message).with_help(help));
    let own = if let Move::Named(dir) = entry.dir { Some(dir) } else { None };
    match (own.or(given), given) {
        (None, _) => fault(NO_DIRECTION, GIVE_A_DIRECTION),
        (Some(own), Some(given)) if own != given => fault(
            &format!("the input says {own} but DIRECTION is {given}"),
            "leave DIRECTION out to follow the input",
        ),
        (Some(Direction::Up | Direction::Down), _) if entry.is_one_row => {
            fault("one row tilts only left or right", "give all four rows for up or down")
        }
        (Some(dir), _) => Ok(dir),
    }
}
