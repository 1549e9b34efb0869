//! The picks on every back end, against counting one candidate at a time.

mod support;

use tilt2048::batch::{self, BatchBoard};
use tilt2048::{AnyBoard, Backend, Board, Direction, DirectionSet};

/// For the members of `mask`: the first and last pick that names each, and which one that is.
fn boundaries(mask: u16) -> Vec<(u16, Option<u8>)> {
    let members: Vec<u8> = (0..16).filter(|bit| mask >> bit & 1 != 0).collect();
    let first = |rank: usize| (rank << 16).div_ceil(members.len());
    let ends =
        |(rank, &member)| [first(rank), first(rank + 1) - 1].map(|at| (at as u16, Some(member)));
    match members[..] {
        [] => vec![(0, None), (32768, None), (65535, None)],
        _ => members.iter().enumerate().flat_map(ends).collect(),
    }
}

/// Runs `call` on all of `expected` at once, and on short parts of it inside a guarded buffer.
fn check<T: Copy + PartialEq>(
    expected: &[T],
    guard: T,
    call: impl Fn(Backend, std::ops::Range<usize>, &mut [T]),
) {
    let short = (0..=130).map(|len| 7 * len..8 * len);
    for (on, part) in short
        .chain(std::iter::once(0..expected.len()))
        .flat_map(|part| Backend::available().map(move |on| (on, part.clone())))
    {
        let (mut out, len) = (vec![guard; part.len() + 66], part.len());
        call(on, part.clone(), &mut out[1..][..len]);
        assert!(out.drain(1..=len).eq(expected[part].iter().copied()), "{len} on {on}");
        assert!(out.iter().all(|&item| item == guard), "{len} on {on}: wrote outside");
    }
}

fn every_pattern_of_empty_cells<B: AnyBoard + BatchBoard>() {
    let (mut boards, mut picks, mut cells) = (vec![], vec![], vec![]);
    // An odd factor visits every pattern, and puts unlike ones side by side.
    for empty in (0..=u16::MAX).map(|at| at.wrapping_mul(40503)) {
        let tile =
            |cell: usize| (1 + (cell + usize::from(empty)) % usize::from(B::MAX_EXPONENT)) as u8;
        let board = B::from_exponents(std::array::from_fn(|cell| {
            tile(cell) * u8::from(empty >> cell & 1 == 0)
        }));
        for (pick, cell) in boundaries(empty) {
            assert_eq!(board.unwrap().pick_empty(pick).map(|cell| cell.index() as u8), cell);
            boards.push(board.unwrap());
            picks.push(pick);
            cells.push(cell.unwrap_or(16));
        }
    }
    check(&cells, 99, |on, part, out| {
        on.pick_empty(&boards[part.clone()], &picks[part], out).unwrap()
    });
}

support::for_both_boards!(every_pattern_of_empty_cells);

#[test]
fn every_set_of_directions() {
    let (mut sets, mut picks, mut dirs) = (vec![], vec![], vec![]);
    for bits in (0..16).cycle().take(16 * 64) {
        for (pick, dir) in boundaries(bits.into()) {
            let set = DirectionSet::from_bits(bits).unwrap();
            assert_eq!(set.pick(pick).map(|dir| dir as u8), dir);
            sets.push(set);
            picks.push(pick);
            dirs.push(Direction::ALL[usize::from(dir.unwrap_or(0))]);
        }
    }
    check(&dirs, Direction::Left, |on, part, out| {
        on.pick_direction(&sets[part.clone()], &picks[part], out).unwrap()
    });
}

#[test]
fn unequal_lengths_are_refused_before_any_write() {
    let (boards, sets, picks) = ([Board::EMPTY; 64], [DirectionSet::ALL; 64], [0; 64]);
    let (mut cells, mut dirs) = ([99; 64], [Direction::Left; 64]);
    for (slice, result) in [
        ("picks", batch::pick_empty(&boards, &picks[1..], &mut cells)),
        ("out", batch::pick_empty(&boards, &picks, &mut cells[1..])),
        ("picks", batch::pick_direction(&sets, &picks[1..], &mut dirs)),
        ("out", batch::pick_direction(&sets, &picks, &mut dirs[1..])),
    ] {
        let message = format!("length mismatch: 64 boards, but `{slice}` has length 63");
        assert_eq!(result.unwrap_err().to_string(), message);
    }
    assert_eq!((cells, dirs), ([99; 64], [Direction::Left; 64]));
}
