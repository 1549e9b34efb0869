//! The fastest public engine's design for each operation, on raw `u64` boards. Two 32768 tiles do
//! not merge.
//!
//! | operation | design |
//! |---|---|
//! | one tilt | XOR-delta tables, already spread into a column for up and down, and a branch on the axis |
//! | all four | one entry for each row, which serves every direction |
//! | legal moves | flags for each row |
//! | canonical | seven alternating flips and transposes; over an array, auto-vectorised with AVX2 |

use tilt2048::Direction;

const ROWS: usize = 1 << 16;

pub struct Baseline {
    /// For left and for right.
    row_deltas: [[u16; ROWS]; 2],
    /// For up and for down.
    column_deltas: [[u64; ROWS]; 2],
    /// The row after a tilt left in the low half, and after one right.
    both: [u32; ROWS],
    /// Bit 0: the row can move left. Bit 1: it can move right.
    movable: [u8; ROWS],
}

impl Baseline {
    pub fn new() -> Box<Baseline> {
        let mut tables = Box::new(Baseline {
            row_deltas: [[0; ROWS]; 2],
            column_deltas: [[0; ROWS]; 2],
            both: [0; ROWS],
            movable: [0; ROWS],
        });
        for row in 0..=u16::MAX {
            let left = row ^ slide_left(row);
            let right = row ^ reverse(slide_left(reverse(row)));
            tables.both[usize::from(row)] = u32::from(row ^ left) | u32::from(row ^ right) << 16;
            let row = usize::from(row);
            for (side, delta) in [left, right].into_iter().enumerate() {
                tables.row_deltas[side][row] = delta;
                tables.column_deltas[side][row] = transpose(delta.into());
            }
            tables.movable[row] = u8::from(left != 0) | u8::from(right != 0) << 1;
        }
        tables
    }

    #[inline(always)]
    pub fn tilt(&self, board: u64, dir: Direction) -> u64 {
        let side = dir as usize % 2;
        match dir {
            Direction::Up | Direction::Down => {
                apply(&self.column_deltas[side], board, transpose(board), 4)
            }
            Direction::Left | Direction::Right => apply(&self.row_deltas[side], board, board, 16),
        }
    }

    #[inline(always)]
    pub fn tilt_all(&self, board: u64) -> [u64; 4] {
        let both = |line: &dyn Fn(u32) -> usize| {
            let entry = |i| u64::from(self.both[line(i)]);
            let (even, odd) = (entry(0) | entry(2) << 32, entry(1) | entry(3) << 32);
            let swap = (even >> 16 ^ odd) & 0x0000_FFFF_0000_FFFF;
            [even ^ swap << 16, odd ^ swap]
        };
        let ([up, down], [left, right]) = (both(&|i| column(board, i)), both(&|i| line(board, i)));
        [transpose(up), transpose(down), left, right]
    }

    /// All four, with a filter that has no branch.
    #[inline(always)]
    pub fn successors(&self, boards: &[u64], out: &mut [u64]) -> usize {
        let mut count = 0;
        for &board in boards {
            let (room, mut kept) = (&mut out[count..][..4], 0);
            for tilted in self.tilt_all(board) {
                room[kept] = tilted;
                kept += usize::from(tilted != board);
            }
            count += kept;
        }
        count
    }

    #[inline(always)]
    pub fn legal_moves(&self, board: u64) -> u8 {
        let flags = |lines| (0..4).fold(0, |all, i| all | self.movable[line(lines, i)]);
        flags(transpose(board)) | flags(board) << 2
    }
}

#[inline(always)]
pub fn canonical(mut board: u64) -> u64 {
    let mut least = board;
    for step in 0..7 {
        board = if step % 2 == 0 { flip(board) } else { transpose(board) };
        least = least.min(board);
    }
    least
}

pub fn canonical_array(boards: &[u64], out: &mut [u64]) {
    map_array(boards, out, canonical)
}

/// A plain loop, which the compiler vectorises with AVX2 where the CPU has it.
#[allow(unsafe_code)]
#[inline(always)]
pub fn map_array<O>(boards: &[u64], out: &mut [O], call: impl Fn(u64) -> O) {
    #[inline(always)]
    fn each<O>(boards: &[u64], out: &mut [O], call: impl Fn(u64) -> O) {
        boards.iter().zip(out).for_each(|(&board, out)| *out = call(board));
    }
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        #[target_feature(enable = "avx2")]
        fn vectorised<O>(boards: &[u64], out: &mut [O], call: impl Fn(u64) -> O) {
            each(boards, out, call)
        }
        // SAFETY: the CPU has AVX2.
        return unsafe { vectorised(boards, out, call) };
    }
    each(boards, out, call)
}

#[inline(always)]
fn apply<T: Copy + Into<u64>>(deltas: &[T; ROWS], board: u64, lines: u64, step: u32) -> u64 {
    (0..4).fold(board, |board, i| board ^ deltas[line(lines, i)].into() << (step * i))
}

#[inline(always)]
pub fn line(lines: u64, index: u32) -> usize {
    usize::from((lines >> (16 * index)) as u16)
}

/// By `pext` where the target CPU has a fast one, and otherwise by a multiplication.
#[allow(unsafe_code)]
#[inline(always)]
pub fn column(board: u64, index: u32) -> usize {
    #[cfg(target_arch = "x86_64")]
    if cfg!(all(target_feature = "bmi2", any(target_feature = "vaes", target_feature = "avx512f")))
    {
        let cells = 0x000F_000F_000F_000F << (4 * index);
        // SAFETY: the target has BMI2.
        return usize::from(unsafe { std::arch::x86_64::_pext_u64(board, cells) } as u16);
    }
    ((board >> (4 * index) & 0x000F_000F_000F_000F).wrapping_mul(0x0001_0010_0100_1000) >> 48)
        as usize
}

#[inline(always)]
pub fn transpose(board: u64) -> u64 {
    let swap = (board ^ board >> 12) & 0x0000_F0F0_0000_F0F0;
    let board = board ^ swap ^ swap << 12;
    let swap = (board ^ board >> 24) & 0x0000_0000_FF00_FF00;
    board ^ swap ^ swap << 24
}

#[inline(always)]
pub fn flip(board: u64) -> u64 {
    const EVEN_ROWS: u64 = 0x0000_FFFF_0000_FFFF;
    (board & EVEN_ROWS).rotate_right(16) | (board & !EVEN_ROWS).rotate_left(16)
}

fn reverse(row: u16) -> u16 {
    (row & 0x0F0F).rotate_right(4) | (row & 0xF0F0).rotate_left(4)
}

fn slide_left(row: u16) -> u16 {
    let mut tiles = (0..4).map(|i| row >> (4 * i) & 15).filter(|&tile| tile != 0).peekable();
    let (mut result, mut shift) = (0, 0);
    while let Some(tile) = tiles.next() {
        let merges = tile < 15 && tiles.next_if_eq(&tile).is_some();
        result |= (tile + u16::from(merges)) << shift;
        shift += 4;
    }
    result
}
