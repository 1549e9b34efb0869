//! Races for the calls that searches and learners make besides a plain tilt.

use super::Inputs;
use super::operations::{BASELINE, CAPPED, CHECKED, batch_name};
use crate::harness::race::{Output, Race, for_each};
use tilt2048::{Backend, Board, Direction, Symmetry, WideBoard, batch, batch::BatchError, view};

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
        for_each(boards, out, |b| b.tilt_all_capped())
    });
    capped.enter_expecting(WITH, &pairs, move |out| {
        for_each(boards, out, |b| <[_; 2]>::from(b.tilt_all_with_merged_capped()))
    });
    checked.enter_expecting("`tilt_all`", &halves[..boards.len()], move |out| {
        for_each(boards, out, |b| b.tilt_all().unwrap())
    });
    checked.enter_expecting(WITH, &pairs, move |out| {
        for_each(boards, out, |b| <[_; 2]>::from(b.tilt_all_with_merged().unwrap()))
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
