//! An array's wide boards, read and written a chunk at a time, so that checking and converting them
//! takes no extra pass over memory.

use super::conversion::{Encoding, Outgoing};
use super::{Slots, Stop};
use crate::arrays::Memory;
use std::{mem::MaybeUninit, ops::Range, slice};
use tilt2048::batch::BatchError;
use tilt2048::{WideBoard, view};

/// The most boards, and the most results, in one chunk. That many fit the fastest cache.
pub const CHUNK: usize = 256;
/// Boards of bytes need no buffer. Their chunks span enough pages for the library to prefetch, which
/// gains a tenth on a long `tilt_all`.
const BYTES_CHUNK: usize = 4096;

/// So that no vector straddles two cache lines.
#[repr(align(64))]
struct Aligned<T>(T);

/// The part of an array that holds these boards.
fn part(memory: Memory, encoding: Encoding, boards: Range<usize>) -> Memory {
    let size = 16 * encoding.integers.width;
    memory.part(size * boards.start..size * boards.end)
}

pub struct WideReader {
    memory: Memory,
    encoding: Encoding,
    buffer: Option<Aligned<[u8; 16 * CHUNK]>>,
}

impl WideReader {
    pub fn new(memory: Memory, encoding: Encoding) -> WideReader {
        WideReader { memory, encoding, buffer: None }
    }

    /// The numbers of `len` boards, a chunk at a time, where each board has this many results.
    pub fn chunks(&self, len: usize, results: usize) -> impl Iterator<Item = Range<usize>> + use<> {
        let each = if self.encoding.is_bytes() { BYTES_CHUNK } else { CHUNK / results };
        (0..len).step_by(each).map(move |first| first..len.min(first + each))
    }

    /// Checks and returns one of the [`chunks`](Self::chunks). It writes `meanwhile` in the same loop.
    ///
    /// # Safety
    /// The memory rule holds for reading these boards and for writing `meanwhile`, which has the
    /// same encoding. Boards that need no converting are read for as long as the result is in use.
    #[inline(always)]
    pub unsafe fn read(
        &mut self,
        boards: Range<usize>,
        meanwhile: Outgoing,
    ) -> Result<&[WideBoard], Stop> {
        let (len, from) = (boards.len(), part(self.memory, self.encoding, boards));
        if self.encoding.is_bytes() {
            // Bytes need no widening, so `meanwhile` is empty.
            // SAFETY: the memory rule, which this function requires.
            return view::wide_boards(unsafe { from.items() }).or(Err(Stop::BadCell));
        }
        let bytes = &mut self.buffer.get_or_insert(Aligned([0; 16 * CHUNK])).0[..16 * len];
        // SAFETY: the memory rule, which this function requires.
        if !unsafe { self.encoding.exchange(from, bytes, meanwhile) } {
            return Err(Stop::BadCell);
        }
        // SAFETY: a wide board is 16 exponent bytes, and these have just been checked.
        Ok(unsafe { slice::from_raw_parts(bytes.as_ptr().cast(), len) })
    }
}

/// Calls `visit` with each chunk of checked boards, and the number of its first.
///
/// # Safety
/// The memory rule holds for reading `memory`. So `visit` must not write to it.
pub unsafe fn for_each_chunk(
    memory: Memory,
    encoding: Encoding,
    len: usize,
    mut visit: impl FnMut(usize, &[WideBoard]) -> Result<(), BatchError>,
) -> Result<(), Stop> {
    let mut reader = WideReader::new(memory, encoding);
    reader.chunks(len, 1).try_for_each(|chunk| {
        let first = chunk.start;
        // SAFETY: the memory rule, which this function requires.
        visit(first, unsafe { reader.read(chunk, Outgoing::NONE) }?).map_err(Stop::at(first))
    })
}

/// Writes wide boards to an array, one chunk after another.
pub struct WideWriter {
    memory: Memory,
    encoding: Encoding,
    buffer: Aligned<[MaybeUninit<WideBoard>; CHUNK]>,
    pub written: usize,
}

impl WideWriter {
    /// # Safety
    /// While the writer lives, the memory rule holds for writing whichever part of `memory` is
    /// next.
    pub unsafe fn new(memory: Memory, encoding: Encoding) -> WideWriter {
        WideWriter { memory, encoding, buffer: Aligned([MaybeUninit::uninit(); CHUNK]), written: 0 }
    }

    fn next_part(&self, len: usize) -> Memory {
        part(self.memory, self.encoding, self.written..self.written + len)
    }

    /// Room for the next `len` boards, at most a chunk. It is empty if there is no array.
    pub fn room(&mut self, len: usize) -> Slots<'_, WideBoard> {
        if self.memory.is_empty() {
            return &mut [];
        }
        if self.encoding.is_bytes() {
            // SAFETY: the memory rule, which `new` requires; the library writes only whole boards.
            return unsafe { self.next_part(len).slots() };
        }
        &mut self.buffer.0[..len]
    }

    /// Moves on by `len` boards, and returns those that have yet to be widened.
    ///
    /// # Safety
    /// The first `len` places of the last [`room`](Self::room) have been written.
    pub unsafe fn keep(&mut self, len: usize) -> Outgoing<'_> {
        let is_buffered = !self.memory.is_empty() && !self.encoding.is_bytes();
        let to = is_buffered.then(|| self.next_part(len));
        self.written += len;
        to.map_or(Outgoing::NONE, |to| {
            // SAFETY: this function requires that these places have been written.
            let boards =
                unsafe { slice::from_raw_parts(self.buffer.0[..len].as_ptr().cast(), len) };
            Outgoing { bytes: view::exponents(boards), destination: to }
        })
    }
}
