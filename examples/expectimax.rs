//! An expectimax search of one position that works on whole layers of boards, not on one at a time.
//! So its moves are batch calls, and its inner loops have almost no branch.
//!
//! An *afterstate* is a board after a move. A *position* is an afterstate with its new tile.
//!
//! `cargo run --release --example expectimax`
#![allow(missing_docs)] // Its items are public only for the benchmarks.

use tilt2048::{Board, Direction, ParseBoardError, Symmetry, batch};

/// A positive rating for each packed row. A board's rating is the sum over its rows and columns.
pub type Ratings = [f32; 65536];

/// The afterstates that are expanded at a time, few enough for the fastest cache.
const CHUNK: usize = 32;
/// An afterstate has up to 15 empty cells, and each can get a 2 or a 4.
const MOST_POSITIONS: usize = 30 * CHUNK;

/// The engine's part. It is a trait only so that the benchmarks can race a rival through this
/// search.
pub trait Mover {
    fn tilt_all(&self, boards: &[Board], out: &mut [[Board; 4]]);
    fn transpose(&self, boards: &[Board], out: &mut [Board]);
}

pub struct Batches;

impl Mover for Batches {
    fn tilt_all(&self, boards: &[Board], out: &mut [[Board; 4]]) {
        batch::capped::tilt_all(boards, out).expect("the lengths agree");
    }

    fn transpose(&self, boards: &[Board], out: &mut [Board]) {
        batch::transformed(boards, Symmetry::Transpose, out).expect("the lengths agree");
    }
}

/// Remembers one number for an afterstate. A new entry replaces whatever had the same hash.
pub struct Cache(Box<[Entry; 65536]>);

#[derive(Clone, Copy, Default)]
pub struct Entry {
    pub board: Board,
    /// Tells one layer of one search from all others. 0 is none.
    pub stamp: u32,
    pub number: u32,
}

impl Default for Cache {
    fn default() -> Cache {
        Cache(vec![Entry::default(); 65536].try_into().ok().expect("the length is right"))
    }
}

impl Cache {
    pub fn entry(&mut self, board: Board) -> &mut Entry {
        &mut self.0[(board.to_bits().wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 48) as usize]
    }
}

/// What one level of the search needs until the levels below it have their values.
#[derive(Default)]
struct Layer {
    /// The distinct afterstates one move further on. Number 0 is a dummy for all illegal moves.
    next: Vec<Board>,
    /// For each position, the number in `next` of each of its four moves.
    moves: Vec<[u32; 4]>,
    /// The value of each of `next`.
    values: Vec<f32>,
}

/// It keeps its memory from one search to the next.
pub struct Search<'a, M> {
    mover: M,
    ratings: &'a Ratings,
    cache: Cache,
    stamp: u32,
    layers: Vec<Layer>,
    /// One chunk's positions, their tilts, and the transposes and ratings of those.
    positions: Vec<Board>,
    tilts: Vec<[Board; 4]>,
    transposes: Vec<[Board; 4]>,
    rated: Vec<[f32; 4]>,
    /// The value of each position's best move.
    best: Vec<f32>,
}

impl<'a, M: Mover> Search<'a, M> {
    pub fn new(mover: M, ratings: &'a Ratings) -> Self {
        Search {
            mover,
            ratings,
            cache: Cache::default(),
            stamp: 0,
            layers: Vec::new(),
            positions: vec![Board::EMPTY; MOST_POSITIONS],
            tilts: vec![[Board::EMPTY; 4]; MOST_POSITIONS],
            transposes: vec![[Board::EMPTY; 4]; MOST_POSITIONS],
            rated: vec![[0.0; 4]; MOST_POSITIONS],
            best: Vec::new(),
        }
    }

    /// For each move, the expected rating after `depth` more tiles and moves; or 0 if it is
    /// illegal.
    pub fn move_values(&mut self, position: Board, depth: u32) -> [f32; 4] {
        let tilts = position.tilt_all_capped();
        let legal: Vec<Board> = tilts.into_iter().filter(|&after| after != position).collect();
        let mut values = Vec::new();
        self.add_values(&legal, depth, &mut values);
        let mut values = values.into_iter();
        tilts.map(|after| if after == position { 0.0 } else { values.next().unwrap_or_default() })
    }

    /// Appends the value of each afterstate.
    fn add_values(&mut self, afterstates: &[Board], depth: u32, values: &mut Vec<f32>) {
        if depth == 0 {
            let rated = |&after: &Board| rate(self.ratings, after, after.transposed());
            return values.extend(afterstates.iter().map(rated));
        }
        if depth == 1 {
            for chunk in afterstates.chunks(CHUNK) {
                let count = self.expand(chunk);
                self.rate_best_moves(count);
                add_averages(chunk, &self.best, values);
            }
            return;
        }

        let mut layer = self.layers.pop().unwrap_or_default();
        self.stamp += 1;
        layer.next.clear();
        layer.next.push(Board::EMPTY);
        layer.moves.clear();
        for chunk in afterstates.chunks(CHUNK) {
            let count = self.expand(chunk);
            self.number_moves(count, &mut layer);
        }

        layer.values.clear();
        layer.values.push(0.0);
        self.add_values(&layer.next[1..], depth - 1, &mut layer.values);

        let best_of = |moves: &[u32; 4]| largest(moves.map(|number| layer.values[number as usize]));
        self.best.clear();
        self.best.extend(layer.moves.iter().map(best_of));
        add_averages(afterstates, &self.best, values);
        self.layers.push(layer);
    }

    /// Fills `positions` and `tilts` with all that can follow the afterstates. Returns how many.
    fn expand(&mut self, afterstates: &[Board]) -> usize {
        let mut count = 0;
        for &after in afterstates {
            for pair in with_new_tile(after) {
                self.positions[count..count + 2].copy_from_slice(&pair);
                count += 2;
            }
        }
        self.mover.tilt_all(&self.positions[..count], &mut self.tilts[..count]);
        count
    }

    /// Fills `best` for the last layer, whose moves are rated and not searched.
    fn rate_best_moves(&mut self, count: usize) {
        let (tilts, transposes) = (&self.tilts[..count], &mut self.transposes[..count]);
        self.mover.transpose(tilts.as_flattened(), transposes.as_flattened_mut());

        // In a loop of its own, where the compiler cannot add a branch to skip the illegal moves.
        let boards = tilts.as_flattened().iter().zip(transposes.as_flattened());
        for ((&board, &transposed), rating) in boards.zip(self.rated.as_flattened_mut()) {
            *rating = rate(self.ratings, board, transposed);
        }

        let positions = self.positions.iter().zip(tilts).zip(&self.rated);
        self.best.clear();
        self.best.extend(positions.map(|((&position, tilts), rated)| {
            let if_legal = |dir: usize| choose(tilts[dir] != position, rated[dir].to_bits(), 0);
            // Positive floats are in the same order as their bits.
            f32::from_bits(if_legal(0).max(if_legal(1)).max(if_legal(2).max(if_legal(3))))
        }));
    }

    /// Adds the chunk's moves to the layer. An afterstate that the cache knows keeps its number.
    fn number_moves(&mut self, count: usize, layer: &mut Layer) {
        let (mut len, first_position) = (layer.next.len(), layer.moves.len());
        layer.next.resize(len + 4 * count, Board::EMPTY);
        layer.moves.resize(first_position + count, [0; 4]);
        let (cache, stamp, next) = (&mut self.cache, self.stamp, &mut layer.next[..]);
        let boards = self.positions.iter().zip(&self.tilts);
        for ((&position, tilts), moves) in boards.zip(&mut layer.moves[first_position..]) {
            for (&board, number_of_move) in tilts.iter().zip(moves) {
                let entry = cache.entry(board);
                let is_legal = board != position;
                let is_known = (entry.board == board) & (entry.stamp == stamp);
                let number = choose(is_known, entry.number, len as u32);
                *entry = Entry { board, stamp: choose(is_legal | is_known, stamp, 0), number };
                *number_of_move = choose(is_legal, number, 0);
                // The board is written in any case, but kept only if it is new.
                next[len] = board;
                len += usize::from(is_legal & !is_known);
            }
        }
        layer.next.truncate(len);
    }
}

/// For each empty cell, the board with a 2 there, and with a 4.
#[inline(always)]
pub fn with_new_tile(after: Board) -> impl Iterator<Item = [Board; 2]> {
    after.empty_cells().map(move |cell| {
        let two = 1 << (4 * cell.index());
        [two, two << 1].map(|tile| Board::from_bits(after.to_bits() | tile))
    })
}

#[inline(always)]
pub fn rate(ratings: &Ratings, board: Board, transposed: Board) -> f32 {
    let ([a, b, c, d], [e, f, g, h]) = (board.rows(), transposed.rows());
    let of = |row: u16| ratings[usize::from(row)];
    of(a) + of(b) + of(c) + of(d) + of(e) + of(f) + of(g) + of(h)
}

/// Appends each afterstate's value: the average over its positions, whose values `best` lists.
fn add_averages(afterstates: &[Board], best: &[f32], values: &mut Vec<f32>) {
    let mut pairs = best.chunks_exact(2);
    values.extend(afterstates.iter().map(|after| {
        let cells = after.empty_count();
        let own = pairs.by_ref().take(cells as usize);
        own.fold(0.0, |sum, pair| sum + 0.9 * pair[0] + 0.1 * pair[1]) / cells as f32
    }));
}

/// `if`, without the branch that the CPU would often mispredict here.
#[inline(always)]
fn choose(condition: bool, if_true: u32, if_false: u32) -> u32 {
    let mask = u32::from(condition).wrapping_neg();
    if_true & mask | if_false & !mask
}

#[inline(always)]
fn largest(values: [f32; 4]) -> f32 {
    values.into_iter().fold(0.0, |best, value| if value > best { value } else { best })
}

/// Rewards empty cells, and rows whose tiles only rise or only fall.
pub fn ratings() -> Box<Ratings> {
    let rate_row = |row: u32| {
        let weights = [0, 4, 8, 12].map(|shift| ((row >> shift & 15) as f32).powi(3));
        let steps = [0, 1, 2].map(|at| weights[at + 1] - weights[at]);
        let total = |sign: f32| steps.iter().map(|step| (sign * step).max(0.0)).sum::<f32>();
        let empty_cells = weights.iter().filter(|&&weight| weight == 0.0).count();
        4000.0 + 30.0 * empty_cells as f32 - total(1.0).min(total(-1.0))
    };
    (0..65536).map(rate_row).collect::<Vec<_>>().try_into().expect("the length is right")
}

fn main() -> Result<(), ParseBoardError> {
    let position: Board = "128 64 16 4 / 8 32 2 0 / 4 2 0 0 / 2 0 0 2".parse()?;
    let values = Search::new(Batches, &ratings()).move_values(position, 4);
    println!("{position}\n");
    for (dir, value) in Direction::ALL.into_iter().zip(values) {
        println!("{dir}: {value:.1}");
    }
    Ok(())
}

#[test]
fn the_values_are_those_of_a_plain_recursion() {
    fn value(after: Board, depth: u32, ratings: &Ratings) -> f32 {
        if depth == 0 {
            return rate(ratings, after, after.transposed());
        }
        let best = |position| largest(of_moves(position, depth - 1, ratings));
        let add = |sum, [two, four]: [Board; 2]| sum + 0.9 * best(two) + 0.1 * best(four);
        with_new_tile(after).fold(0.0, add) / after.empty_count() as f32
    }
    fn of_moves(position: Board, depth: u32, ratings: &Ratings) -> [f32; 4] {
        let tilts = position.tilt_all_capped();
        tilts.map(|after| if after == position { 0.0 } else { value(after, depth, ratings) })
    }
    let ratings = ratings();
    let mut search = Search::new(Batches, &ratings);
    for bits in [0x1, 0x1001_0012_0153_2467, 0x2121_1212_2121_1222, 0x2121_1212_2121_1212] {
        for depth in 0..=3 {
            let position = Board::from_bits(bits);
            assert_eq!(search.move_values(position, depth), of_moves(position, depth, &ratings));
        }
    }
}
