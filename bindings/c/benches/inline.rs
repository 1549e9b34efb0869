//! Builds `inline.c` with `$CC` and `$CFLAGS`, and runs it on the usual game positions:
//! `cargo bench -p tilt2048-c --bench inline`. It needs a Unix compiler.

use harness::{BOARDS, baseline::Baseline, positions};
use std::{env, error::Error, fs, path::Path, process::Command};

fn main() -> Result<(), Box<dyn Error>> {
    let (source, scratch) = (Path::new(env!("CARGO_MANIFEST_DIR")), env!("CARGO_TARGET_TMPDIR"));
    let (program, input) =
        (Path::new(scratch).join("inline"), Path::new(scratch).join("positions"));
    let boards = positions::played(&Baseline::new(), BOARDS).into_iter().flat_map(u64::to_ne_bytes);
    let dirs = positions::directions(BOARDS).into_iter().map(|dir| dir as u8);
    fs::write(&input, boards.chain(dirs).collect::<Vec<u8>>())?;

    let mut library = Command::new(env!("CARGO"));
    library.args(["rustc", "--release", "--lib", "--crate-type", "staticlib"]);
    library.args(["--target-dir", scratch]).current_dir(source);

    let mut compile = Command::new(env::var_os("CC").unwrap_or("cc".into()));
    compile.args(env::var("CFLAGS").unwrap_or("-O3 -march=native".into()).split_whitespace());
    compile.args(["-Iinclude", "benches/inline.c", "-o"]).arg(&program);
    compile.arg(Path::new(scratch).join("release/libtilt2048_c.a")).current_dir(source);
    compile.args(["-lpthread", "-ldl", "-lm"]);

    let mut run = Command::new(&program);
    run.stdin(fs::File::open(input)?);
    for mut command in [library, compile, run] {
        if !command.status()?.success() {
            return Err(format!("{command:?} failed").into());
        }
    }
    Ok(())
}
