//! Races for tiles of any size: the matrix call, and wide boards.

use super::operations::batch_name;
use super::{Inputs, rivals};
use harness::race::{Output, Race, one_at_a_time};
use std::hint::black_box;
use tilt2048::Direction::{self, Left, Up};
use tilt2048::{Backend, WideBoard, batch, batch::BatchError};

pub fn matrices(inputs: &Inputs) -> Vec<Race<'_>> {
    /// `name` maps each board's random direction to the one to use, at compile time if constant.
    fn race<'a>(
        title: &str,
        (boards, dirs): (&'a [WideBoard], &'a [Direction]),
        name: impl Fn(Direction) -> &'static str + Copy + 'a,
    ) -> Race<'a> {
        let tiles: Vec<_> = boards.iter().map(|board| board.to_tiles()).collect();
        let (mut race, same_tiles) =
            (Race::new(title, tiles.len(), 64 * tiles.len()), tiles.clone());
        race.enter("plain loop", move |out| {
            one_at_a_time(tiles.iter().zip(dirs), out, |(m, &dir)| {
                rivals::matrix_loop(m, name(dir))
            })
        });
        let signed: Vec<_> =
            same_tiles.iter().map(|tiles| tiles.map(|row| row.map(u32::cast_signed))).collect();
        race.enter("`tilt` on `u32`", move |out| {
            one_at_a_time(same_tiles.iter().zip(dirs), out, |(&m, &dir)| {
                tilt2048::tilt(m, name(dir)).unwrap()
            })
        });
        race.enter("`tilt` on `i32`", move |out| {
            one_at_a_time(signed.iter().zip(dirs), out, |(&m, &dir)| {
                tilt2048::tilt(m, name(dir)).unwrap()
            })
        });
        race
    }
    let (small, large) =
        ((&inputs.wide[..], &inputs.dirs[..]), (&inputs.large[..], &inputs.dirs[..]));
    vec![
        race("left", small, |_| "left"),
        race("left, tiles above 32768", large, |_| "left"),
        race("right, named in capitals", small, |_| black_box("RIGHT")),
        race("random direction", small, Direction::name),
    ]
}

/// Wide boards have no baseline: a loop of single calls, and the batch.
pub fn boards(inputs: &Inputs) -> Vec<Race<'_>> {
    fn race<'a, O: Output>(
        (title, inputs): (&str, &'a Inputs),
        single: impl Fn(WideBoard, Direction) -> O + Copy + 'a,
        batch: &'a Batch<O>,
    ) -> Race<'a> {
        let (boards, dirs) = (&inputs.wide, &inputs.dirs);
        let mut race = Race::new(title, boards.len(), size_of::<O>() * boards.len());
        race.enter("one board", move |out| {
            one_at_a_time(boards.iter().zip(dirs), out, |(&board, &dir)| single(board, dir))
        });
        race.enter(&batch_name(Backend::active()), move |out| batch(boards, dirs, out).unwrap());
        race
    }
    type Batch<O> = dyn Fn(&[WideBoard], &[Direction], &mut [O]) -> Result<(), BatchError>;
    vec![
        race(("left", inputs), |b, _| b.tilt(Left).unwrap(), &|b, _, out| {
            batch::tilt(b, Left, out)
        }),
        race(("up", inputs), |b, _| b.tilt(Up).unwrap(), &|b, _, out| batch::tilt(b, Up, out)),
        race(("random direction", inputs), |b, dir| b.tilt(dir).unwrap(), &batch::tilt_each),
        race(("all four", inputs), |b, _| b.tilt_all().unwrap(), &|b, _, out| {
            batch::tilt_all(b, out)
        }),
        race(("legal moves", inputs), |b, _| b.legal_moves(), &|b, _, out| {
            batch::legal_moves(b, out)
        }),
        race(("canonical", inputs), |b, _| b.canonical(), &|b, _, out| batch::canonical(b, out)),
    ]
}
