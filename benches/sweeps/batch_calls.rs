//! Every batch call, beside the loop of single calls that it replaces.

use crate::races::{Inputs, search::nth};
use harness::race::{Output, for_each};
use std::ops::Range;
use tilt2048::batch::{BatchBoard, BatchError};
use tilt2048::{AnyBoard, Backend, Board, Direction, DirectionSet, Symmetry, WideBoard, view};

pub const BOARDS: usize = 4096;

/// Something to measure about each call.
pub trait Study {
    /// `single` and `batch` each write the results for a range of the boards. A call in place finds
    /// its boards in the output, once `originals` are copied there.
    fn row<O: Output>(
        &self,
        name: &str,
        originals: Option<&[O]>,
        single: impl Fn(Range<usize>, &mut [O]),
        batch: impl Fn(Backend, Range<usize>, &mut [O]) -> Result<(), BatchError>,
    );
}

/// What the calls read. All have the same length.
#[derive(Clone, Copy)]
pub struct Slices<'a> {
    pub packed: &'a [Board],
    pub wide: &'a [WideBoard],
    pub dirs: &'a [Direction],
    pub picks: &'a [u16],
    pub sets: &'a [DirectionSet],
}

impl Slices<'_> {
    pub fn of(inputs: &Inputs, len: usize) -> Slices<'_> {
        let packed = view::boards(&inputs.played[..len]);
        Slices {
            packed,
            wide: &inputs.wide[..len],
            dirs: &inputs.dirs[..len],
            picks: Vec::leak(inputs.uniform[..len].iter().map(|&bits| bits as u16).collect()),
            sets: Vec::leak(packed.iter().map(|board| board.legal_moves()).collect()),
        }
    }
}

pub fn study_each(study: &impl Study, slices: Slices) {
    let Slices { packed, wide, .. } = slices;
    operations(study, "packed", slices, packed);
    operations(study, "wide", slices, wide);
    study.row(
        "pack",
        None,
        |part, out| for_each(&wide[part], out, |&board| Board::try_from(board).unwrap()),
        |on, part, out| on.pack(&wide[part], out),
    );
    study.row(
        "unpack",
        None,
        |part, out| for_each(&packed[part], out, |&board| WideBoard::from(board)),
        |on, part, out| on.unpack(&packed[part], out),
    );
}

fn operations<B: AnyBoard + BatchBoard + Output>(
    study: &impl Study,
    kind: &str,
    Slices { dirs, picks, sets, .. }: Slices,
    boards: &[B],
) {
    use Direction::{Left, Up};
    macro_rules! row {
        ($name:literal, $in_place:expr, |$board:pat_param, $at:pat_param| $single:expr, |$on:ident, $part:ident, $out:ident| $batch:expr) => {
            study.row(
                &format!("{kind} {}", $name),
                $in_place,
                |part: Range<usize>, out| {
                    for_each(boards[part.clone()].iter().zip(part), out, |(&$board, $at)| $single)
                },
                |$on, $part, $out| $batch,
            )
        };
    }
    row!("left", None, |b, _| b.tilt(Left).unwrap(), |on, part, out| on.tilt(
        &boards[part],
        Left,
        out
    ));
    row!("up", None, |b, _| b.tilt(Up).unwrap(), |on, part, out| on.tilt(&boards[part], Up, out));
    row!("left, in place", Some(boards), |b, _| b.tilt(Left).unwrap(), |on, _part, out| on
        .tilt_in_place(out, Left));
    row!("each", None, |b, at| b.tilt(dirs[at]).unwrap(), |on, part, out| on.tilt_each(
        &boards[part.clone()],
        &dirs[part],
        out
    ));
    row!("each, in place", Some(boards), |b, at| b.tilt(dirs[at]).unwrap(), |on, part, out| on
        .tilt_each_in_place(out, &dirs[part]));
    row!("all four", None, |b, _| b.tilt_all().unwrap(), |on, part, out| on
        .tilt_all(&boards[part], out));
    row!("legal moves", None, |b, _| b.legal_moves(), |on, part, out| on
        .legal_moves(&boards[part], out));
    row!("canonical", None, |b, _| b.canonical(), |on, part, out| on.canonical(&boards[part], out));
    row!("canonical, in place", Some(boards), |b, _| b.canonical(), |on, _part, out| on
        .canonical_in_place(out));
    row!(
        "canonical under a turn",
        None,
        |b, _| b.canonical_under(Symmetry::Clockwise),
        |on, part, out| on.canonical_under(&boards[part], Symmetry::Clockwise, out)
    );
    row!("transformed", None, |b, _| b.transformed(Symmetry::Clockwise), |on, part, out| on
        .transformed(&boards[part], Symmetry::Clockwise, out));
    row!("images", None, |b, _| b.images(), |on, part, out| on.images(&boards[part], out));
    row!(
        "pick empty",
        None,
        |b, at| nth(b.empty_cells(), picks[at]).map_or(16, |cell| cell.index() as u8),
        |on, part, out| on.pick_empty(&boards[part.clone()], &picks[part], out)
    );

    study.row(
        &format!("{kind} each with merged"),
        None,
        |part, out| {
            let (out, merged) = halves(out);
            for ((at, out), merged) in part.zip(out).zip(merged) {
                *out = boards[at].tilt(dirs[at]).unwrap();
                *merged = boards[at].merged_tiles_capped(dirs[at]);
            }
        },
        |on, part, out| {
            let (out, merged) = halves::<B>(out);
            on.tilt_each_with_merged(&boards[part.clone()], &dirs[part], out, merged)
        },
    );
    study.row(
        &format!("{kind} all four with merged"),
        None,
        |part, out| {
            let (out, merged) = halves(out);
            for ((board, out), merged) in boards[part].iter().zip(out).zip(merged) {
                (*out, *merged) = board.tilt_all_with_merged().unwrap();
            }
        },
        |on, part, out| {
            let (out, merged) = halves::<[B; 4]>(out);
            on.tilt_all_with_merged(&boards[part], out, merged)
        },
    );

    // The output after the successors is unspecified. Make it equal, so that answers can be
    // compared.
    study.row(
        &format!("{kind} successors"),
        None,
        |part, out: &mut [[B; 4]]| {
            let (out, mut count) = (out.as_flattened_mut(), 0);
            for &board in &boards[part] {
                for tilted in board.tilt_all().unwrap() {
                    out[count] = tilted;
                    count += usize::from(tilted != board);
                }
            }
            out[count..].iter_mut().take(8).for_each(|slot| *slot = B::EMPTY);
        },
        |on, part, out| {
            let count = on.successors(&boards[part], out.as_flattened_mut())?;
            out.as_flattened_mut()[count..].iter_mut().take(8).for_each(|slot| *slot = B::EMPTY);
            Ok(())
        },
    );
    if size_of::<B>() == size_of::<Board>() {
        row!(
            "pick direction",
            None,
            |_, at| nth(sets[at].iter(), picks[at]).unwrap_or(Up),
            |on, part, out| on.pick_direction(&sets[part.clone()], &picks[part], out)
        );
    }
}

/// Two outputs in the memory of one.
#[inline(always)]
fn halves<T>(out: &mut [[T; 2]]) -> (&mut [T], &mut [T]) {
    let len = out.len();
    out.as_flattened_mut().split_at_mut(len)
}
