//! An array's wide boards, read and written a chunk at a time, so that checking and converting them
//! takes no extra pass over memory.

use super::conversion::Encoding;
use super::{Slots, Stop};
use crate::arrays::Memory;
use std::{mem::MaybeUninit, ops::Range, slice};
use tilt2048::batch::BatchError;
use tilt2048::{WideBoard, view};

/// The boards, or the results if there are more of those, in a chunk. They fit the fastest cache.
pub const CHUNK: usize = 256;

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
        let each = CHUNK / results;
        (0..len).step_by(each).map(move |first| first..len.min(first + each))
    }

    /// One of the [`chunks`](Self::chunks), checked.
    ///
    /// # Safety
    /// The array is alive. Unless they are converted, nothing writes over these boards while they
    /// are in use.
    #[inline(always)]
    pub unsafe fn read(&mut self, boards: Range<usize>) -> Result<&[WideBoard], Stop> {
        let (len, from) = (boards.len(), part(self.memory, self.encoding, boards));
        if self.encoding.is_bytes() {
            // SAFETY: the caller's word.
            return view::wide_boards(unsafe { from.items() }).or(Err(Stop::BadCell));
        }
        let bytes = &mut self.buffer.get_or_insert(Aligned([0; 16 * CHUNK])).0[..16 * len];
        // SAFETY: the caller's word.
        if !unsafe { self.encoding.narrow(from, bytes) } {
            return Err(Stop::BadCell);
        }
        // SAFETY: a wide board is 16 exponent bytes, and these have just been checked.
        Ok(unsafe { slice::from_raw_parts(bytes.as_ptr().cast(), len) })
    }
}

/// Calls `visit` with each chunk of checked boards, and the number of its first.
///
/// # Safety
/// The array is alive, and `visit` does not write to it.
pub unsafe fn for_each_chunk(
    memory: Memory,
    encoding: Encoding,
    len: usize,
    mut visit: impl FnMut(usize, &[WideBoard]) -> Result<(), BatchError>,
) -> Result<(), Stop> {
    let mut reader = WideReader::new(memory, encoding);
    reader.chunks(len, 1).try_for_each(|chunk| {
        let first = chunk.start;
        // SAFETY: the caller's word.
        visit(first, unsafe { reader.read(chunk) }?).map_err(Stop::at(first))
    })
}

/// Writes wide boards to an array, one lot after another.
pub struct WideWriter {
    memory: Memory,
    encoding: Encoding,
    buffer: Aligned<[MaybeUninit<WideBoard>; CHUNK]>,
    pub written: usize,
}

impl WideWriter {
    /// # Safety
    /// The array is writable and outlives the writer, and no other slice of the part that is being
    /// written is in use.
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
            // SAFETY: see `new`; the library writes only whole boards.
            return unsafe { self.next_part(len).slots() };
        }
        &mut self.buffer.0[..len]
    }

    /// Brings `len` boards from the room to the array, and moves on.
    ///
    /// # Safety
    /// The first `len` places of the last [`room`](Self::room) have been written.
    pub unsafe fn keep(&mut self, len: usize) {
        if !self.memory.is_empty() && !self.encoding.is_bytes() {
            // SAFETY: the caller's word, and see `new`.
            unsafe {
                let boards = slice::from_raw_parts(self.buffer.0[..len].as_ptr().cast(), len);
                self.encoding.widen(view::exponents(boards), self.next_part(len));
            }
        }
        self.written += len;
    }
}
