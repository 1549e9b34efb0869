//! Every race under criterion. Filter by section, operation or contestant:
//! `cargo bench --bench engine -- played/left`.

mod races;

use criterion::{Criterion, Throughput};
use std::time::Duration;

fn main() {
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_millis(800))
        .sample_size(20)
        .configure_from_args();
    let inputs = races::Inputs::generate();
    for section in races::sections() {
        for mut race in (section.races)(&inputs) {
            let mut group = criterion.benchmark_group(format!("{}/{}", section.name, race.title));
            group.throughput(Throughput::Elements(race.boards as u64));
            for contestant in 0..race.contestants.len() {
                let name = race.contestants[contestant].0.clone();
                group.bench_function(name, |bencher| bencher.iter(|| race.run(contestant)));
            }
            group.finish();
        }
    }
    criterion.final_summary();
}
