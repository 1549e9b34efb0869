//! A user's program that runs batches on every back end, on a stack of 128 KiB.

use tilt2048::{AnyBoard, Backend, Board, Direction, DirectionSet, WideBoard, batch::BatchBoard};

fn check<B: AnyBoard + BatchBoard>(on: Backend) {
    let (board, dir) = (B::from(Board::from_bits(0x0123_1102)), Direction::Left);
    let (boards, mut out, mut merged) = ([board; 100], [board; 100], [board; 100]);
    let (mut all, mut legal) = ([[board; 4]; 100], [DirectionSet::EMPTY; 100]);
    on.tilt_all(&boards, &mut all).unwrap();
    assert_eq!(all[99], board.tilt_all_capped());
    on.tilt(&boards, dir, &mut out).unwrap();
    assert_eq!(out[99], board.tilt_capped(dir));
    on.tilt_each_with_merged(&boards, &[dir; 100], &mut out, &mut merged).unwrap();
    assert_eq!(merged[99], board.merged_tiles_capped(dir));
    on.canonical(&boards, &mut out).unwrap();
    assert_eq!(out[99], board.canonical());
    on.tilt_all_with_merged(&boards, &mut all, &mut [[board; 4]; 100]).unwrap();
    assert_eq!(on.successors(&boards, all.as_flattened_mut()), Ok(100 * board.legal_moves().len()));
    on.legal_moves(&boards, &mut legal).unwrap();
    assert_eq!(legal[99], board.legal_moves());
}

fn main() {
    let thread = std::thread::Builder::new().stack_size(128 << 10).spawn(|| {
        for on in Backend::available() {
            check::<Board>(on);
            check::<WideBoard>(on);
        }
    });
    thread.unwrap().join().unwrap();
}
