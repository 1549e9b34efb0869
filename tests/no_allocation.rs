//! No call allocates, not even the first one or one that fails.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::{cell::Cell, hint::black_box};
use tilt2048::{Board, Direction, DirectionSet, WideBoard, batch};

thread_local!(static ALLOCATIONS: Cell<usize> = const { Cell::new(0) });

struct Counting;

// SAFETY: every request goes to the system allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's contract is the system allocator's.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the caller's contract is the system allocator's.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn nothing_allocates() {
    let mut rows = vec![vec![2u64; 4]; 4];
    let before = ALLOCATIONS.get();
    for board in [0x1122, 0xFFFF].map(Board::from_bits) {
        let (boards, dirs) = ([board; 99], [Direction::Left; 99]);
        let (mut out, mut wide) = (boards, [WideBoard::EMPTY; 99]);
        let _ = black_box((
            tilt2048::tilt(board.to_tiles(), "left"),
            tilt2048::tilt([[3; 4]; 4], "sideways"),
            tilt2048::tilt(&mut rows, "up").is_ok(),
            tilt2048::tilt([[-2; 4]; 4], Direction::Up),
            "2 x".parse::<Board>(),
            board.tilt_all(),
        ));
        let _ = black_box((
            batch::tilt(&boards, Direction::Left, &mut out),
            batch::tilt_each_with_merged(&boards, &dirs, &mut out, &mut { boards }),
            batch::tilt_all(&boards, &mut [[board; 4]; 99]),
            batch::legal_moves(&boards, &mut [DirectionSet::EMPTY; 99]),
            batch::canonical(&boards, &mut out),
            batch::pick_empty(&boards, &[9; 99], &mut [0; 99]),
            batch::pick_direction(&[DirectionSet::ALL; 99], &[9; 99], &mut { dirs }),
            board.trace(Direction::Up),
            batch::successors(&boards, &mut [board; 396]),
            batch::images(&boards, &mut [[board; 8]; 99]),
            batch::unpack(&boards, &mut wide),
            batch::tilt_each_in_place(&mut wide, &dirs),
            batch::pack(&wide, &mut out),
        ));
    }
    assert_eq!(ALLOCATIONS.get(), before);

    black_box(Box::new(0));
    assert_eq!(ALLOCATIONS.get(), before + 1, "the counter itself works");
}
