//! Each call on one board, against [plain code](super::plain).

use super::Inputs;
use super::plain::{self, Plain};
use harness::race::{Output, Race, one_at_a_time};
use std::{array, rc::Rc};
use tilt2048::{AnyBoard, Board, Cell, Direction, Symmetry, WideBoard};

/// Few enough that memory is not the limit, and too many for a predictor to learn.
const BOARDS: usize = 1 << 14;

type Tiles = [[u32; 4]; 4];

/// A race over `$inputs`, each of which comes with 16 random bits.
macro_rules! race {
    ($title:expr, $inputs:expr, |$input:pat_param, $random:pat_param| $plain:expr, $ours:expr) => {
        race($title, $inputs, move |&($input, $random)| $plain, move |&($input, $random)| $ours)
    };
}

pub fn packed(inputs: &Inputs) -> Vec<Race<'_>> {
    let bits = with_random(inputs, |at| inputs.played[at]);
    let wide = with_random(inputs, |at| inputs.wide[at]);
    let mut races = on_either::<Board, u64>(inputs, Board::from_bits, |at| inputs.played[at]);
    races.extend([
        race!(
            "`WideBoard::from`",
            &bits,
            |b, _| <[u8; 16]>::from_fn(|cell| b.get(cell)),
            WideBoard::from(Board::from_bits(b))
        ),
        race!(
            "`Board::try_from`",
            &wide,
            |b, _| u64::from_fn(|cell| b.to_exponents()[cell]),
            Board::try_from(b).unwrap()
        ),
    ]);
    races
}

pub fn wide(inputs: &Inputs) -> Vec<Race<'_>> {
    #[allow(unsafe_code)]
    // SAFETY: a wide board is its bytes, and these came from one.
    let unchecked = |bytes| unsafe { std::mem::transmute::<[u8; 16], WideBoard>(bytes) };
    on_either(inputs, unchecked, |at| inputs.wide[at].to_exponents())
}

/// `ours` must cost nothing.
fn on_either<'a, B: AnyBoard + Output, P: Plain>(
    inputs: &'a Inputs,
    ours: impl Fn(P) -> B + Copy + 'a,
    board: impl Fn(usize) -> P,
) -> Vec<Race<'a>> {
    let boards = &with_random(inputs, &board);
    let exponents = &with_random(inputs, |at| inputs.wide[at].to_exponents());
    let tiles = &with_random(inputs, |at| inputs.wide[at].to_tiles());
    let place = |random: u16| usize::from(random % 16);
    let cell = move |random| Cell::from_index(place(random)).unwrap();
    let index = |cell: Option<Cell>| cell.map_or(16, |cell| cell.index() as u8);
    let dir = |random: u16| Direction::ALL[usize::from(random % 4)];
    let symmetry = |random: u16| Symmetry::ALL[usize::from(random % 8)];
    let from_bytes = |bytes: [u8; 16]| P::from_fn(|cell| bytes[cell]);
    let to_bytes = |board: P| <[u8; 16]>::from_fn(|cell| board.get(cell));
    let to_tiles = |board: P| -> Tiles {
        array::from_fn(|row| array::from_fn(|col| plain::tile(board.get(4 * row + col))))
    };
    let moves = move |board: P| {
        let changes = |dir: Direction| from_bytes(board.tilt(dir).tiles).key() != board.key();
        Direction::ALL.into_iter().fold(0, |set, dir| set | u8::from(changes(dir)) << dir as u8)
    };

    macro_rules! races {
        ($($title:literal, $inputs:ident: |$input:tt, $random:tt| $plain:expr, $ours:expr;)*) => {
            vec![$(race!($title, $inputs, |$input, $random| $plain, $ours)),*]
        };
    }
    races! {
        "`from_exponents`", exponents: |e, _| from_bytes(e), B::from_exponents(e).unwrap();
        "`to_exponents`", boards: |b, _| to_bytes(b), ours(b).to_exponents();
        "`from_tiles`", tiles: |t, _|
            P::from_fn(|cell| plain::exponent(t[cell / 4][cell % 4])), B::from_tiles(t).unwrap();
        "`to_tiles`", boards: |b, _| to_tiles(b), ours(b).to_tiles();

        "`exponent`", boards: |b, r| b.get(place(r)), ours(b).exponent(cell(r));
        "`tile`", boards: |b, r| plain::tile(b.get(place(r))), ours(b).tile(cell(r));
        "`with_exponent`", boards: |b, r|
            b.with(place(r), 1), ours(b).with_exponent(cell(r), 1).unwrap();
        "`with_tile`", boards: |b, r| b.with(place(r), 1), ours(b).with_tile(cell(r), 2).unwrap();
        "`max_exponent`", boards: |b, _| b.max_exponent(), ours(b).max_exponent();
        "`max_tile`", boards: |b, _| plain::tile(b.max_exponent()), ours(b).max_tile();

        "`empty_count`", boards: |b, _| b.empty_count(), ours(b).empty_count();
        "`empty_mask`", boards: |b, _| b.empty_mask(), u32::from(ours(b).empty_mask());
        "`empty_cells().count()`", boards: |b, _|
            b.empty_count(), ours(b).empty_cells().count() as u32;
        "`empty_cells().next()`", boards: |b, _| b.nth_empty(0), index(ours(b).empty_cells().next());
        "`empty_cells()`, all", boards: |b, _|
            b.sum_of_empty_cells(), ours(b).empty_cells().map(|cell| cell.index() as u32).sum::<u32>();
        "`pick_empty`", boards: |b, r|
            b.nth_empty((u32::from(r) * b.empty_count()) >> 16), index(ours(b).pick_empty(r));

        "`transposed`", boards: |b, _| b.transposed(), ours(b).transposed();
        "`flipped_left_right`", boards: |b, _| b.flipped_left_right(), ours(b).flipped_left_right();
        "`flipped_up_down`", boards: |b, _| b.flipped_up_down(), ours(b).flipped_up_down();
        "`transformed`", boards: |b, r| b.transformed(symmetry(r)), ours(b).transformed(symmetry(r));
        "`images`", boards: |b, _| b.images(), ours(b).images();
        "`canonical`", boards: |b, _| P::least(b.images()).0, ours(b).canonical();
        "`canonical_with_symmetry`", boards: |b, _|
            P::least(b.images()).1, ours(b).canonical_with_symmetry().1 as u8;
        "`canonical_under`", boards: |b, _|
            P::least([b, b.transposed()]).0, ours(b).canonical_under(Symmetry::Transpose);

        "`tilt`", boards: |b, r| from_bytes(b.tilt(dir(r)).tiles), ours(b).tilt(dir(r)).unwrap();
        "`merged_tiles`", boards: |b, r|
            from_bytes(b.tilt(dir(r)).merged), ours(b).merged_tiles(dir(r)).unwrap();
        "`legal_moves`", boards: |b, _| moves(b), ours(b).legal_moves();
        "`trace`", boards: |b, r| b.tilt(dir(r)).destinations, {
            let trace = ours(b).trace(dir(r));
            <[u8; 16]>::from_fn(|from| index(trace.destination(cell(from as u16))))
        };
    }
}

fn with_random<I>(inputs: &Inputs, input: impl Fn(usize) -> I) -> Rc<[(I, u16)]> {
    (0..BOARDS).map(|at| (input(at), inputs.uniform[at] as u16)).collect()
}

fn race<'a, I: 'a, P: Output, O: Output>(
    title: &str,
    inputs: &Rc<[I]>,
    plain: impl Fn(&I) -> P + Copy + 'a,
    ours: impl Fn(&I) -> O + Copy + 'a,
) -> Race<'a> {
    let (first, second) = (inputs.clone(), inputs.clone());
    let mut race = Race::new(title, BOARDS, BOARDS * size_of::<O>());
    race.enter("plain code", move |out| one_at_a_time(first.iter(), out, plain));
    race.enter("tilt2048", move |out| one_at_a_time(second.iter(), out, ours));
    race
}
