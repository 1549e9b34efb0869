//! A race for each operation. The baseline always enters first.

use super::{Inputs, rivals};
use harness::baseline;
use harness::race::{Output, Race, for_each, one_at_a_time};
use tilt2048::{Backend, Board, Direction, DirectionSet, batch::BatchError, view};

pub const BASELINE: &str = "baseline";
pub const CAPPED: &str = "one board, capped";
pub const CHECKED: &str = "one board, checked";

pub fn batch_name(backend: Backend) -> String {
    format!("batch, {backend}")
}

/// Game positions, with the rivals and every back end.
pub fn on_played(inputs: &Inputs) -> Vec<Race<'_>> {
    Field { inputs, bits: &inputs.played, full: true }.races()
}

/// Boards that may overflow, so batches run under the capped rule.
pub fn on_overflowing<'a>(inputs: &'a Inputs, bits: &'a [u64]) -> Vec<Race<'a>> {
    Field { inputs, bits, full: false }.races()
}

#[derive(Clone, Copy)]
struct Field<'a> {
    inputs: &'a Inputs,
    bits: &'a [u64],
    full: bool,
}

impl<'a> Field<'a> {
    fn races(self) -> Vec<Race<'a>> {
        let (boards, dirs) = (view::boards(self.bits), &self.inputs.dirs[..]);
        vec![
            self.tilt(
                "left",
                |_| Direction::Left,
                move |on, out| on.tilt(boards, Direction::Left, out),
            ),
            self.tilt("up", |_| Direction::Up, move |on, out| on.tilt(boards, Direction::Up, out)),
            self.tilt(
                "random direction",
                |dir| dir,
                move |on, out| on.tilt_each(boards, dirs, out),
            ),
            self.all_four(),
            self.legal_moves(),
            self.canonical(),
            self.canonical_array(),
        ]
    }

    /// `choose` maps each board's random direction to the one to use, at compile time if constant.
    fn tilt(
        self,
        title: &str,
        choose: impl Fn(Direction) -> Direction + Copy + 'a,
        batch: impl Fn(Backend, &mut [Board]) -> Result<(), BatchError> + Copy + 'a,
    ) -> Race<'a> {
        let Field { inputs, bits, .. } = self;
        let baseline = &*inputs.baseline;
        let dirs = move || inputs.dirs.iter().map(move |&dir| choose(dir));
        let raw = move || bits.iter().copied().zip(dirs());
        let ours = move || view::boards(bits).iter().zip(dirs());

        let mut race = Race::new(title, bits.len(), 8 * bits.len());
        race.enter(BASELINE, move |out| {
            one_at_a_time(raw(), out, |(b, dir)| baseline.tilt(b, dir))
        });
        race.enter(CAPPED, move |out| one_at_a_time(ours(), out, |(b, dir)| b.tilt_capped(dir)));
        race.enter(CHECKED, move |out| {
            one_at_a_time(ours(), out, |(b, dir)| {
                b.tilt(dir).unwrap_or_else(|_| b.tilt_capped(dir))
            })
        });
        self.enter_batches(&mut race, batch);
        if self.full {
            race.enter("tfe", move |out| one_at_a_time(raw(), out, |(b, dir)| rivals::tfe(b, dir)));
            race.enter_unchecked("memcpy", move |out: &mut [u64]| out.copy_from_slice(bits));
        }
        race
    }

    fn all_four(self) -> Race<'a> {
        let (baseline, bits, boards) = (&*self.inputs.baseline, self.bits, view::boards(self.bits));
        let mut race = Race::new("all four", bits.len(), 32 * bits.len());
        race.enter(BASELINE, move |out| one_at_a_time(bits, out, |&b| baseline.tilt_all(b)));
        race.enter(CAPPED, move |out| one_at_a_time(boards, out, |b| b.tilt_all_capped()));
        race.enter(CHECKED, move |out| {
            one_at_a_time(boards, out, |b| b.tilt_all().unwrap_or_else(|_| b.tilt_all_capped()))
        });
        self.enter_batches(&mut race, move |on, out: &mut [[Board; 4]]| on.tilt_all(boards, out));
        race
    }

    fn legal_moves(self) -> Race<'a> {
        let (baseline, bits, boards) = (&*self.inputs.baseline, self.bits, view::boards(self.bits));
        let mut race = Race::new("legal moves", bits.len(), bits.len());
        race.enter(BASELINE, move |out| one_at_a_time(bits, out, |&b| baseline.legal_moves(b)));
        race.enter(CAPPED, move |out| one_at_a_time(boards, out, |b| b.legal_moves_capped()));
        if self.full {
            race.enter(CHECKED, move |out| one_at_a_time(boards, out, |b| b.legal_moves()));
        }
        self.enter_batches(&mut race, move |on, out: &mut [DirectionSet]| {
            on.legal_moves(boards, out)
        });
        race
    }

    fn canonical(self) -> Race<'a> {
        let (bits, boards) = (self.bits, view::boards(self.bits));
        let mut race = Race::new("canonical", bits.len(), 8 * bits.len());
        race.enter(BASELINE, move |out| one_at_a_time(bits, out, |&b| baseline::canonical(b)));
        race.enter(CAPPED, move |out| one_at_a_time(boards, out, |b| b.canonical()));
        race
    }

    fn canonical_array(self) -> Race<'a> {
        let (bits, boards) = (self.bits, view::boards(self.bits));
        let mut race = Race::new("canonical, of an array", bits.len(), 8 * bits.len());
        race.enter(BASELINE, move |out| baseline::canonical_array(bits, out));
        race.enter("plain loop", move |out| for_each(boards, out, |b| b.canonical()));
        self.enter_batches(&mut race, move |on, out: &mut [Board]| on.canonical(boards, out));
        race
    }

    fn enter_batches<O: Output>(
        self,
        race: &mut Race<'a>,
        batch: impl Fn(Backend, &mut [O]) -> Result<(), BatchError> + Copy + 'a,
    ) {
        for backend in Backend::available().filter(|_| self.full) {
            race.enter(&batch_name(backend), move |out| batch(backend, out).unwrap());
        }
        race.enter("batch, capped", move |out| batch(Backend::active().capped(), out).unwrap());
    }
}
