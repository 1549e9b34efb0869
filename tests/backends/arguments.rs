//! The free functions: their lengths, their rule, and the order of their arguments.

use super::checks::TestBoard;
use tilt2048::batch::{self, BatchError};
use tilt2048::{Board, Direction, DirectionSet, Symmetry, WideBoard};

#[test]
fn unequal_lengths_are_refused_before_any_write() {
    let (boards, dirs) = ([Board::from_bits(0x11); 64], [Direction::Left; 64]);
    let (mut out, mut short) = (boards, [boards[0]; 63]);
    let (mut all, mut room) = ([[boards[0]; 4]; 64], [boards[0]; 255]);
    let results = [
        ("out", batch::tilt(&boards, Direction::Left, &mut short)),
        ("out", batch::capped::tilt_each(&boards, &dirs, &mut short)),
        ("dirs", batch::tilt_each(&boards, &dirs[1..], &mut out)),
        ("dirs", batch::tilt_each_in_place(&mut out, &dirs[1..])),
        ("dirs", batch::tilt_each_with_merged(&boards, &dirs[1..], &mut out, &mut { boards })),
        ("merged", batch::tilt_each_with_merged(&boards, &dirs, &mut out, &mut short)),
        ("out", batch::tilt_all(&boards, &mut [[Board::EMPTY; 4]; 63])),
        ("out", batch::legal_moves(&boards, &mut [DirectionSet::EMPTY; 63])),
        ("out", batch::canonical(&boards, &mut short)),
        ("merged", batch::tilt_each_with_merged_in_place(&mut out, &dirs, &mut short)),
        ("merged", batch::tilt_all_with_merged(&boards, &mut all, &mut [[boards[0]; 4]; 63])),
        ("out", batch::tilt_all_with_merged(&boards, &mut [[boards[0]; 4]; 63], &mut all)),
        ("out", batch::canonical_under(&boards, Symmetry::Transpose, &mut short)),
        ("out", batch::transformed(&boards, Symmetry::Transpose, &mut short)),
        ("out", batch::images(&boards, &mut [[Board::EMPTY; 8]; 63])),
        ("out", batch::pack(&[WideBoard::EMPTY; 64], &mut short)),
        ("out", batch::unpack(&boards, &mut [WideBoard::EMPTY; 63])),
    ];
    for (slice, result) in results {
        let message = format!("length mismatch: 64 boards, but `{slice}` has length 63");
        assert_eq!(result.unwrap_err().to_string(), message);
    }
    let error = batch::successors(&boards, &mut room).unwrap_err();
    assert_eq!(error.to_string(), "`out` has length 255, but needs 256: four for each board");
    assert_eq!(error.index(), None);
    let outputs = [&out[..], &short, &room, all.as_flattened()].concat();
    assert!(outputs.iter().all(|&board| board == boards[0]));
}

#[test]
fn free_functions_follow_their_rule() {
    let stuck = Board::of([15; 16]);
    let (boards, dirs, dir) = ([stuck; 40], [Direction::Up; 40], Direction::Up);
    macro_rules! failures {
        ($($module:ident)::+) => {[
            $($module)::+::tilt(&boards, dir, &mut { boards }),
            $($module)::+::tilt_in_place(&mut { boards }, dir),
            $($module)::+::tilt_each(&boards, &dirs, &mut { boards }),
            $($module)::+::tilt_each_in_place(&mut { boards }, &dirs),
            $($module)::+::tilt_each_with_merged(&boards, &dirs, &mut { boards }, &mut { boards }),
            $($module)::+::tilt_all(&boards, &mut [[stuck; 4]; 40]),
            $($module)::+::tilt_each_with_merged_in_place(&mut { boards }, &dirs, &mut { boards }),
            $($module)::+::tilt_all_with_merged(&boards, &mut [[stuck; 4]; 40], &mut [[stuck; 4]; 40]),
            $($module)::+::successors(&boards, &mut [stuck; 160]).map(drop),
        ].map(|result| matches!(result, Err(BatchError::Overflow { index: 0, .. })))};
    }
    assert_eq!((failures!(batch), failures!(batch::capped)), ([true; 9], [false; 9]));

    let mut legal = [DirectionSet::EMPTY; 40];
    batch::legal_moves(&boards, &mut legal).unwrap();
    assert_eq!(legal, [DirectionSet::ALL; 40]);
    batch::capped::legal_moves(&boards, &mut legal).unwrap();
    assert_eq!(legal, [DirectionSet::EMPTY; 40]);
}

#[test]
fn free_functions_fill_the_right_output() {
    let (board, dir) = (Board::from_bits(0x0012_1103), Direction::Right);
    let ((all, made), dirs) = (board.tilt_all_with_merged_capped(), [dir]);
    macro_rules! check {
        ($($module:ident)::+) => {{
            use $($module)::+ as calls;
            let (mut out, mut merged) = ([[Board::EMPTY; 4]], [[Board::EMPTY; 4]]);
            calls::tilt_all_with_merged(&[board], &mut out, &mut merged).unwrap();
            assert_eq!((out, merged), ([all], [made]));
            assert_eq!(calls::successors(&[board], &mut merged[0]), Ok(4));
            assert_eq!(merged, [all]);
            let (mut out, mut merged) = ([Board::EMPTY], [Board::EMPTY]);
            calls::tilt_each_with_merged(&[board], &dirs, &mut out, &mut merged).unwrap();
            assert_eq!((out, merged), ([all[3]], [made[3]]));
            let (mut out, mut merged) = ([board], [Board::EMPTY]);
            calls::tilt_each_with_merged_in_place(&mut out, &dirs, &mut merged).unwrap();
            assert_eq!((out, merged), ([all[3]], [made[3]]));
        }};
    }
    check!(tilt2048::batch);
    check!(tilt2048::batch::capped);

    let mut boards = [board.flipped_up_down(), board.flipped_left_right()];
    batch::canonical_under_in_place(&mut boards, Symmetry::FlipUpDown).unwrap();
    assert_eq!(boards, [board, board.flipped_left_right()]);
    batch::canonical_in_place(&mut boards).unwrap();
    assert_eq!(boards, [board.canonical(); 2]);
    batch::transformed_in_place(&mut boards, Symmetry::Transpose).unwrap();
    assert_eq!(boards, [board.canonical().transposed(); 2]);
}
