//! The fastest public engine's design for each operation, on raw `u64` boards. Two 32768 tiles do
//! not merge.
//!
//! | operation | design |
//! |---|---|
//! | one tilt | XOR-delta tables, already spread into a column for up and down, and a `match` |
//! | all four | one entry for each row, which serves every direction |
//! | legal moves | flags for each row |
//! | canonical | seven alternating flips and transposes; over an array, auto-vectorised with AVX2 |

use tilt2048::Direction;

const ROWS: usize = 1 << 16;

pub struct Baseline {
    left: [u16; ROWS],
    right: [u16; ROWS],
    up: [u64; ROWS],
    down: [u64; ROWS],
    /// The row after a tilt left, and after one right.
    both: [[u16; 2]; ROWS],
    /// Bit 0: the row can move left. Bit 1: it can move right.
    movable: [u8; ROWS],
}

impl Baseline {
    pub fn new() -> Box<Baseline> {
        let mut tables = Box::new(Baseline {
            left: [0; ROWS],
            right: [0; ROWS],
            up: [0; ROWS],
            down: [0; ROWS],
            both: [[0; 2]; ROWS],
            movable: [0; ROWS],
        });
        for row in 0..=u16::MAX {
            let left = row ^ slide_left(row);
            let right = row ^ reverse(slide_left(reverse(row)));
            tables.both[usize::from(row)] = [row ^ left, row ^ right];
            let row = usize::from(row);
            tables.left[row] = left;
            tables.right[row] = right;
            tables.up[row] = transpose(left.into());
            tables.down[row] = transpose(right.into());
            tables.movable[row] = u8::from(left != 0) | u8::from(right != 0) << 1;
        }
        tables
    }

    #[inline(always)]
    pub fn tilt(&self, board: u64, dir: Direction) -> u64 {
        match dir {
            Direction::Up => apply(&self.up, board, transpose(board), 4),
            Direction::Down => apply(&self.down, board, transpose(board), 4),
            Direction::Left => apply(&self.left, board, board, 16),
            Direction::Right => apply(&self.right, board, board, 16),
        }
    }

    #[inline(always)]
    pub fn tilt_all(&self, board: u64) -> [u64; 4] {
        let both = |lines| {
            let side = |side: usize| {
                (0..4)
                    .fold(0, |all, i| all | u64::from(self.both[line(lines, i)][side]) << (16 * i))
            };
            [side(0), side(1)]
        };
        let ([up, down], [left, right]) = (both(transpose(board)), both(board));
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

#[allow(unsafe_code)]
pub fn canonical_array(boards: &[u64], out: &mut [u64]) {
    #[inline(always)]
    fn each(boards: &[u64], out: &mut [u64]) {
        boards.iter().zip(out).for_each(|(&board, out)| *out = canonical(board));
    }
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        #[target_feature(enable = "avx2")]
        fn vectorised(boards: &[u64], out: &mut [u64]) {
            each(boards, out)
        }
        // SAFETY: the CPU has AVX2.
        return unsafe { vectorised(boards, out) };
    }
    each(boards, out)
}

#[inline(always)]
fn apply<T: Copy + Into<u64>>(deltas: &[T; ROWS], board: u64, lines: u64, step: u32) -> u64 {
    (0..4).fold(board, |board, i| board ^ deltas[line(lines, i)].into() << (step * i))
}

#[inline(always)]
fn line(lines: u64, index: u32) -> usize {
    usize::from((lines >> (16 * index)) as u16)
}

#[inline(always)]
fn transpose(board: u64) -> u64 {
    let swap = (board ^ board >> 12) & 0x0000_F0F0_0000_F0F0;
    let board = board ^ swap ^ swap << 12;
    let swap = (board ^ board >> 24) & 0x0000_0000_FF00_FF00;
    board ^ swap ^ swap << 24
}

#[inline(always)]
fn flip(board: u64) -> u64 {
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
