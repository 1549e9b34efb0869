//! Prints the game positions that the benchmarks race on, one a line, in the command's `bits` form.
//!
//! `cargo run --release --example positions > positions.txt`

use harness::{BOARDS, baseline::Baseline, positions};
use std::io::{self, BufWriter, Write};

fn main() -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    for bits in positions::played(&Baseline::new(), BOARDS) {
        writeln!(out, "{bits:#018x}")?;
    }
    out.flush()
}
