//! The races, shared by the criterion benchmarks and the table of ratios.

pub mod expectimax;
pub mod learner;
pub mod operations;
pub mod plain;
pub mod programs;
pub mod rivals;
pub mod search;
pub mod small_calls;
pub mod wide;
pub mod workloads;

use harness::{BOARDS, baseline::Baseline, positions, race::Race};
use tilt2048::{Board, Direction, WideBoard};

// The contestants in a race of whole programs.
pub const USUAL: &str = "usual loop";
pub const ALIKE: &str = "baseline, arranged for speed";
pub const OURS: &str = "tilt2048";

pub struct Inputs {
    pub baseline: Box<Baseline>,
    pub played: Vec<u64>,
    pub uniform: Vec<u64>,
    pub masked: Vec<u64>,
    pub one_top: Vec<u64>,
    pub wide: Vec<WideBoard>,
    /// `played`, with every tile above 32768.
    pub large: Vec<WideBoard>,
    /// `played`, repeated up to the largest size.
    pub many: Vec<u64>,
    pub dirs: Vec<Direction>,
}

impl Inputs {
    pub fn generate() -> Inputs {
        let baseline = Baseline::new();
        let played = positions::played(&baseline, BOARDS);
        let (uniform, masked) = (positions::uniform(BOARDS), positions::masked(&played));
        let wide = played.iter().map(|&bits| Board::from_bits(bits).into()).collect();
        let large = positions::enlarged(&played);
        let many = played.repeat((1 << 24) / BOARDS);
        Inputs {
            baseline,
            one_top: positions::with_one_top_tile(&played),
            played,
            uniform,
            masked,
            wide,
            large,
            many,
            dirs: positions::directions(BOARDS),
        }
    }
}

/// Races that belong in one table.
pub struct Section<'a> {
    pub name: &'static str,
    #[allow(dead_code, reason = "criterion shows only the name")]
    pub description: &'static str,
    /// Built on demand, since some take much memory.
    pub races: fn(&'a Inputs) -> Vec<Race<'a>>,
}

pub fn sections<'a>() -> [Section<'a>; 18] {
    let section = |name, description, races| Section { name, description, races };
    [
        section("programs", "Whole programs", programs::all as fn(&'a Inputs) -> _),
        section("rewards", "Four afterstates and their rewards", learner::afterstates),
        section("picks", "Picks for one board", search::picks),
        section("transformed", "One symmetry, in a batch", search::transformed),
        section("played", "Game positions", operations::on_played),
        section("uniform", "Uniform random boards", |inputs| {
            operations::on_overflowing(inputs, &inputs.uniform)
        }),
        section("masked", "Boards full of 32768 tiles", |inputs| {
            operations::on_overflowing(inputs, &inputs.masked)
        }),
        section("one-top", "Boards with one 32768 tile", |inputs| {
            operations::on_overflowing(inputs, &inputs.one_top)
        }),
        section("small", "Small calls on a packed board", small_calls::packed),
        section("small-wide", "Small calls on a wide board", small_calls::wide),
        section("matrix", "A matrix of tile values", wide::matrices),
        section("wide", "Wide boards", wide::boards),
        section("successors", "Successors", search::successors),
        section("merged", "All four with merged tiles", search::with_merged),
        section("symmetries", "Symmetries", search::symmetries),
        section("latency", "Latency of one board", workloads::latency),
        section("sizes", "Left, by boards per call", |inputs| {
            workloads::SIZES.map(|size| workloads::sized(&inputs.many, size)).into()
        }),
        section("threads", "Left, on two threads, by boards", |inputs| {
            [1 << 16, 1 << 20, 1 << 24].map(|len| workloads::threaded(&inputs.many[..len])).into()
        }),
    ]
}
