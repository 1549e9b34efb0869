//! Races for the calls that searches and learners make besides a plain tilt.

use super::Inputs;
use super::operations::{BASELINE, CAPPED, CHECKED, batch_name};
use crate::harness::race::{Output, Race, for_each};
use std::hint::black_box;
use tilt2048::{Backend, Board, Cell, Symmetry, batch, batch::BatchError, view};

pub fn successors(inputs: &Inputs) -> Vec<Race<'_>> {
    let (bits, boards) = (&inputs.played, view::boards(&inputs.played));
    let mut race = Race::new("successors", bits.len(), 32 * bits.len());
    // What follows the successors has no meaning, so each contestant tidies it alike.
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
    let [mut capped, mut checked, mut whole] = [CAPPED, CHECKED, &batch_name(Backend::active())]
        .map(|title| Race::new(title, boards.len(), 64 * boards.len()));
    capped.enter("`tilt_all`", move |out| for_each(boards, out, |b| b.tilt_all_capped()));
    capped.enter_unchecked(WITH, move |out| {
        for_each(boards, out, |b| <[_; 2]>::from(b.tilt_all_with_merged_capped()))
    });
    checked.enter("`tilt_all`", move |out| for_each(boards, out, |b| b.tilt_all().unwrap()));
    checked.enter_unchecked(WITH, move |out| {
        for_each(boards, out, |b| <[_; 2]>::from(b.tilt_all_with_merged().unwrap()))
    });
    whole
        .enter("`tilt_all`", move |out| batch::tilt_all(boards, &mut out[..boards.len()]).unwrap());
    whole.enter_unchecked(WITH, move |out| {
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
        race.enter("one board", move |out| for_each(boards, out, |&board| single(board)));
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

/// What a random rollout draws each move: `nth` beside stepping there.
pub fn draws(inputs: &Inputs) -> Vec<Race<'_>> {
    fn race<'a, I: ExactSizeIterator + Clone + 'a>(
        (title, inputs): (&str, &Inputs),
        items: impl Fn(Board) -> I,
        number: impl Fn(I::Item) -> u8 + Copy + 'a,
    ) -> Race<'a> {
        let draw = |(&board, &random): (&Board, &u64)| {
            let items = items(board);
            (random as usize % items.len().max(1), items)
        };
        let draws: Vec<_> =
            view::boards(&inputs.played).iter().zip(&inputs.uniform).map(draw).collect();
        let (mut race, same_draws) = (Race::new(title, draws.len(), draws.len()), draws.clone());
        race.enter("a loop of `next`", move |out| {
            for_each(draws.iter().cloned(), out, |(n, mut items)| {
                (0..n).for_each(|_| drop(items.next()));
                items.next().map_or(u8::MAX, number)
            })
        });
        race.enter("`nth`", move |out| {
            for_each(same_draws.iter().cloned(), out, |(n, mut items)| {
                items.nth(n).map_or(u8::MAX, number)
            })
        });
        race
    }
    vec![
        race(("an empty cell", inputs), Board::empty_cells, |cell: Cell| cell.index() as u8),
        race(("a legal move", inputs), |board| board.legal_moves().iter(), |dir| dir as u8),
    ]
}

pub fn trace(inputs: &Inputs) -> Vec<Race<'_>> {
    let boards = view::boards(&inputs.played);
    let mut race = Race::new("random direction", boards.len(), 8);
    race.enter_unchecked("`trace`", move |_: &mut [u8]| {
        boards.iter().zip(&inputs.dirs).for_each(|(board, &dir)| _ = black_box(board.trace(dir)))
    });
    vec![race]
}
