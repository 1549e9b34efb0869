//! Derives the row tables from `src/rule.rs`, and tells the crate what it is being built for.

use std::{env, fs, io, path::PathBuf, process::Command};

#[path = "src/rule.rs"]
mod rule;

const TOP_EXPONENT: u8 = 15;

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rerun-if-changed=src/rule.rs");
    name_avx512(name_vector_family() == Some("x86_vectors"));
    name_optimised();
    write_tables()
}

fn name_optimised() {
    println!("cargo::rustc-check-cfg=cfg(optimised)");
    if !matches!(env::var("OPT_LEVEL").as_deref(), Ok("0" | "1")) {
        println!("cargo::rustc-cfg=optimised");
    }
}

/// The AVX-512 intrinsics are stable from Rust 1.89, which is newer than the oldest we support.
fn name_avx512(has_x86_vectors: bool) {
    let minor_version = || {
        let output = Command::new(env::var_os("RUSTC")?).arg("--version").output().ok()?;
        let version = String::from_utf8(output.stdout).ok()?;
        let minor: u32 = version.split('.').nth(1)?.parse().ok()?;
        // A nightly may predate the features of its own version.
        minor.checked_sub(version.contains("nightly").into())
    };
    println!("cargo::rustc-check-cfg=cfg(avx512)");
    if has_x86_vectors && minor_version() >= Some(89) {
        println!("cargo::rustc-cfg=avx512");
    }
}

/// `cfg!` here would describe the host, so the target is read from the environment.
fn name_vector_family() -> Option<&'static str> {
    let target = |key| env::var(format!("CARGO_CFG_TARGET_{key}")).unwrap_or_default();
    // Soft-float targets pass floats in general registers. LLVM uses no vectors on them, whatever
    // is enabled.
    let is_soft_float = target("ABI") == "softfloat"
        || target("ARCH") == "x86_64" && matches!(target("OS").as_str(), "none" | "uefi");
    // Miri rejects inline assembly, which only the vector code has.
    let is_miri = env::var_os("CARGO_CFG_MIRI").is_some();
    let is_allowed = target("ENDIAN") == "little" && !is_soft_float && !is_miri;
    let mut found = None;
    for (family, arch, feature) in [
        ("x86_vectors", "x86_64", "sse2"),
        ("neon_vectors", "aarch64", "neon"),
        ("wasm_vectors", "wasm32", "simd128"),
    ] {
        println!("cargo::rustc-check-cfg=cfg({family})");
        let has_feature = target("FEATURE").split(',').any(|name| name == feature);
        if target("ARCH") == arch && has_feature && is_allowed {
            println!("cargo::rustc-cfg={family}");
            found = Some(family);
        }
    }
    found
}

/// `src/board/packed/table/mod.rs` describes the entries.
fn write_tables() -> io::Result<()> {
    let (mut tilted, mut merged) = (Vec::new(), Vec::new());
    for row in 0..=u16::MAX {
        for shifts in [[0, 4, 8, 12], [12, 8, 4, 0]] {
            let line = shifts.map(|shift| (row >> shift & 15) as u8);
            let pack = |line: [u8; 4]| (0..4).map(|i| u16::from(line[i]) << shifts[i]).sum::<u16>();
            let outcome = rule::tilt_line(line, TOP_EXPONENT);
            // Little-endian whatever the host is, since the target may differ from it.
            tilted.extend(pack(outcome.tilted).to_le_bytes());
            merged.extend(pack(outcome.merged).to_le_bytes());
        }
    }

    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?);
    let words = tilted.chunks(4).zip(merged.chunks(4));
    let with_merged: Vec<u8> =
        words.flat_map(|(tilted, merged)| [tilted, merged].concat()).collect();
    fs::write(out.join("tilted.bin"), tilted)?;
    fs::write(out.join("with_merged.bin"), with_merged)
}
