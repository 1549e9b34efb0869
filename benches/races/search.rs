//! Races for the calls that searches and learners make besides a plain tilt.

use super::Inputs;
use super::operations::{BASELINE, CAPPED, CHECKED, batch_name};
use harness::race::{Output, Race, one_at_a_time};
use tilt2048::batch::{self, BatchBoard, BatchError};
use tilt2048::{
    AnyBoard, Backend, Board, Cell, Direction, DirectionSet, Symmetry, WideBoard, view,
};

pub fn successors(inputs: &Inputs) -> Vec<Race<'_>> {
    let (bits, boards) = (&inputs.played, view::boards(&inputs.played));
    let mut race = Race::new("successors", bits.len(), 32 * bits.len());
    // The output after the successors is unspecified. Make it equal, so that answers can be
    // compared.
    race.enter(BASELINE, move |out| {
        let count = inputs.baseline.successors(bits, out);
        out[count..][..4].fill(0);
    });
    for on in Backend::available() {
        race.enter(&batch_name(on), move |out: &mut [Board]| {
            let count = on.successors(boards, out).unwrap();
            out[count..][..4].fill(Board::EMPTY);
        });
    }
    vec![race]
}

/// `tilt_all_with_merged` beside `tilt_all`.
pub fn with_merged(inputs: &Inputs) -> Vec<Race<'_>> {
    const WITH: &str = "`tilt_all_with_merged`";
    let boards = view::boards(&inputs.played);
    let pair = |b: &Board| {
        [Board::tilt_capped, |b: Board, dir| {
            WideBoard::from(b).merged_tiles_capped(dir).try_into().unwrap()
        }]
        .map(|call| Direction::ALL.map(|dir| call(*b, dir)))
    };
    let pairs: Vec<[[Board; 4]; 2]> = boards.iter().map(pair).collect();
    let halves: Vec<_> = (0..2).flat_map(|half| pairs.iter().map(move |pair| pair[half])).collect();
    let [mut capped, mut checked, mut whole] = [CAPPED, CHECKED, &batch_name(Backend::active())]
        .map(|title| Race::new(title, boards.len(), 64 * boards.len()));
    capped.enter_expecting("`tilt_all`", &halves[..boards.len()], move |out| {
        one_at_a_time(boards, out, |b| b.tilt_all_capped())
    });
    capped.enter_expecting(WITH, &pairs, move |out| {
        one_at_a_time(boards, out, |b| <[_; 2]>::from(b.tilt_all_with_merged_capped()))
    });
    checked.enter_expecting("`tilt_all`", &halves[..boards.len()], move |out| {
        one_at_a_time(boards, out, |b| b.tilt_all().unwrap())
    });
    checked.enter_expecting(WITH, &pairs, move |out| {
        one_at_a_time(boards, out, |b| <[_; 2]>::from(b.tilt_all_with_merged().unwrap()))
    });
    whole.enter_expecting("`tilt_all`", &halves[..boards.len()], move |out| {
        batch::tilt_all(boards, &mut out[..boards.len()]).unwrap()
    });
    whole.enter_expecting(WITH, &halves, move |out| {
        let (out, merged) = out.split_at_mut(boards.len());
        batch::tilt_all_with_merged(boards, out, merged).unwrap()
    });
    vec![capped, checked, whole]
}

pub fn symmetries(inputs: &Inputs) -> Vec<Race<'_>> {
    fn race<'a, O: Output>(
        (title, boards): (&str, &'a [Board]),
        single: impl Fn(Board) -> O + 'a,
        batch: impl Fn(&mut [O]) -> Result<(), BatchError> + 'a,
    ) -> Race<'a> {
        let mut race = Race::new(title, boards.len(), size_of::<O>() * boards.len());
        race.enter("one board", move |out| one_at_a_time(boards, out, |&board| single(board)));
        race.enter(&batch_name(Backend::active()), move |out| batch(out).unwrap());
        race
    }
    use Symmetry::{Clockwise, Transpose};
    let boards = view::boards(&inputs.played);
    vec![
        race(("images", boards), Board::images, |out| batch::images(boards, out)),
        race(
            ("canonical under the transpose", boards),
            |board| board.canonical_under(Transpose),
            |out| batch::canonical_under(boards, Transpose, out),
        ),
        race(
            ("canonical under a quarter turn", boards),
            |board| board.canonical_under(Clockwise),
            |out| batch::canonical_under(boards, Clockwise, out),
        ),
    ]
}

/// `transformed` beside `canonical_under`, which has to do that and more.
pub fn transformed(inputs: &Inputs) -> Vec<Race<'_>> {
    fn race<'a, B: AnyBoard + BatchBoard + Output>(
        kind: &str,
        boards: &'a [B],
        by: Symmetry,
    ) -> Race<'a> {
        let mut race = Race::new(format!("{kind}, {by:?}"), boards.len(), size_of_val(boards));
        race.enter_unchecked("`canonical_under`", move |out| {
            batch::canonical_under(boards, by, out).unwrap()
        });
        race.enter("one board", move |out| {
            one_at_a_time(boards, out, |board| board.transformed(by))
        });
        race.enter("`transformed`", move |out| batch::transformed(boards, by, out).unwrap());
        race
    }
    let symmetries = [Symmetry::Transpose, Symmetry::HalfTurn, Symmetry::Clockwise];
    let packed = symmetries.map(|by| race("packed", view::boards(&inputs.played), by));
    let wide = symmetries.map(|by| race("wide", &inputs.wide, by));
    packed.into_iter().chain(wide).collect()
}

/// A pick made with an iterator's `len` and `nth`.
#[inline(always)]
pub fn nth<I: ExactSizeIterator>(mut items: I, pick: u16) -> Option<I::Item> {
    items.nth((usize::from(pick) * items.len()) >> 16)
}

/// The picks beside [`nth`].
pub fn picks(inputs: &Inputs) -> Vec<Race<'_>> {
    let boards = view::boards(&inputs.played);
    let picks = || inputs.uniform.iter().map(|&bits| bits as u16);
    let index = |cell: Option<Cell>| cell.map_or(16, |cell| cell.index() as u8);
    let mut cells = Race::new("an empty cell", boards.len(), boards.len());
    cells.enter("`nth`", move |out| {
        one_at_a_time(boards.iter().zip(picks()), out, |(b, pick)| {
            index(nth(b.empty_cells(), pick))
        })
    });
    cells.enter("pick", move |out| {
        one_at_a_time(boards.iter().zip(picks()), out, |(b, pick)| index(b.pick_empty(pick)))
    });

    let sets = || {
        inputs.played.iter().map(|&bits| DirectionSet::from_bits((bits >> 20) as u8 % 16).unwrap())
    };
    let mut dirs = Race::new("a direction", boards.len(), boards.len());
    dirs.enter("`nth`", move |out| {
        one_at_a_time(sets().zip(picks()), out, |(set, pick)| {
            nth(set.iter(), pick).unwrap_or(Direction::Up)
        })
    });
    dirs.enter("pick", move |out| {
        one_at_a_time(sets().zip(picks()), out, |(set, pick)| {
            set.pick(pick).unwrap_or(Direction::Up)
        })
    });
    vec![cells, dirs]
}
