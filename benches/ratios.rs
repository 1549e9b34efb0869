//! Prints this machine's times and ratios as Markdown tables.
//!
//! `cargo bench --bench ratios`, or `cargo bench --bench ratios -- played sizes` for some sections.
//! With `--chart` it also redraws the README's chart.

mod chart;
mod races;
mod sweeps;

use harness::{positions, results::Results};
use races::Inputs;
use std::{env, error::Error, fs, path::Path};
use tilt2048::Backend;

fn main() -> Result<(), Box<dyn Error>> {
    let wanted: Vec<String> = env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    let mut names = races::sections().map(|section| section.name).to_vec();
    names.extend(sweeps::ALL.map(|(name, _)| name));
    let is_wanted = |name: &str| wanted.is_empty() || wanted.iter().any(|other| other == name);
    if let Some(unknown) = wanted.iter().find(|name| !names.contains(&name.as_str())) {
        return Err(format!("unknown section {unknown}: expected {}", names.join(", ")).into());
    }

    let inputs = Inputs::generate();
    let machine = format!("{}, {}", cpu_name(), Backend::active());
    let rows = positions::distinct_rows(&inputs.played);
    println!("{machine}. {} game positions with {rows} distinct rows.", inputs.played.len());
    println!("Nanoseconds per board, and in brackets the speed as a multiple of the first time.");

    for section in races::sections() {
        if is_wanted(section.name) {
            let results = Results::measure((section.races)(&inputs));
            println!("\n### {}\n\n{results}", section.description);
            if section.name == "programs" && env::args().any(|arg| arg == "--chart") {
                let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs/speed.svg");
                chart::draw(&results, &machine, &path)?;
            }
        }
    }
    for (name, print) in sweeps::ALL {
        if is_wanted(name) {
            print(&inputs);
        }
    }
    Ok(())
}

fn cpu_name() -> String {
    let info = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model = info.lines().find_map(|line| line.strip_prefix("model name")?.split_once(':'));
    model.map_or(env::consts::ARCH, |(_, name)| name.trim()).to_owned()
}
