#!/usr/bin/env python3
"""Counts the instructions that each call executes for one board, under QEMU.

It builds `main.rs` as a user's release build, and prints a Markdown table. A loop of single calls
includes the loop. It needs `qemu-user`, and Rust's target and GNU's tools for the architecture.
With `--mca`, llvm-mca also models the cycles of the executed instructions on three ARM cores.
"""

import argparse
import os
import re
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BOARDS = 256
MODELS = ["apple-m1", "neoverse-n1", "neoverse-v2"]
# It builds the harness too, so that both use the library that is measured.
MANIFEST = """
[package]
name = "counts"
edition = "2024"
[workspace]
[lib]
name = "harness"
path = '{benches}/harness/src/lib.rs'
[[bin]]
name = "counts"
path = '{benches}/counts/main.rs'
[dependencies]
tilt2048 = {{ path = '{library}', default-features = false, features = ["std"] }}
rand = {{ version = "0.10", default-features = false, features = ["std_rng"] }}
"""


def output_of(*command: str | Path, given: str | None = None) -> str:
    done = subprocess.run(command, input=given, stdout=subprocess.PIPE, text=True, check=True)
    return done.stdout


def build(arch: str, library: Path, folder: Path) -> Path:
    target = f"{arch}-unknown-linux-gnu"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "Cargo.toml").write_text(MANIFEST.format(benches=ROOT / "benches", library=library))
    options = ["--target", target, "--config", f"target.{target}.linker='{arch}-linux-gnu-gcc'"]
    places = ["--manifest-path", f"{folder}/Cargo.toml", "--target-dir", str(folder)]
    output_of("cargo", "build", "-q", "--release", *options, *places)
    return folder / target / "release/counts"


def traced_calls(arch: str, program: Path) -> Iterator[tuple[str, list[str]]]:
    """Each call's name, and the instructions that its pass executed, in order."""
    qemu = [f"qemu-{arch}"] + (
        [] if arch == os.uname().machine else ["-L", f"/usr/{arch}-linux-gnu"]
    )
    with tempfile.TemporaryDirectory() as scratch:
        saved, log = Path(scratch, "saved"), Path(scratch, "log")
        output_of(*qemu, program, "prepare", saved)
        tracing = ["-singlestep", "-d", "exec,nochain", "-D", str(log)]
        mark, *names = output_of(*qemu, *tracing, program, "run", saved).splitlines()
        addresses = [int(at, 16) for at in re.findall(r"\[\w+/(\w+)/", log.read_text())]

    listing = output_of(f"{arch}-linux-gnu-objdump", "-d", "--no-show-raw-insn", program)
    code = {int(at, 16): text for at, text in re.findall(r"(?m)^ *(\w+):\t(.*)", listing)}
    loaded_at = int(mark, 16) - int(re.findall(r"(?m)^(\w+) <mark>:", listing)[0], 16)
    marks = [index for index, at in enumerate(addresses) if at == int(mark, 16)]
    for name, start, end in zip(names, marks[::2], marks[1::2], strict=True):
        yield name, [code.get(at - loaded_at, "nop") for at in addresses[start:end]]


def cycles(instructions: list[str], model: str) -> float:
    """It takes every branch as predicted, and every load as a hit in the cache."""
    source = "\n".join(instructions)
    source = re.sub(r"\w+ <.*", "here", source)
    source = re.sub(r"(?m)^(bl|blr|ret)\b.*", "b here", source)
    options = ["-mtriple=aarch64", f"-mcpu={model}", "-iterations=1", "-instruction-info=0"]
    report = output_of("llvm-mca", *options, "-resource-pressure=0", given=f"here:\n{source}\n")
    return int(re.findall(r"Total Cycles: +(\d+)", report)[0]) / BOARDS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("arch", choices=["aarch64", "x86_64"])
    parser.add_argument("--mca", action="store_true", help="model cycles too; only for aarch64")
    parser.add_argument("--library", type=Path, default=ROOT, help="another checkout to measure")
    parser.add_argument("--show", metavar="CALL", help="print the start of this call's trace")
    args = parser.parse_args()

    library = args.library.resolve()
    program = build(args.arch, library, library / "target/counts")
    models = MODELS if args.mca else []
    print("| call | " + " | ".join(["instructions", *models]) + " |")
    print("|---" * (2 + len(models)) + "|")
    for name, instructions in traced_calls(args.arch, program):
        if name == args.show:
            print("\n".join(instructions[:600]))
        elif args.show is None:
            figures = [len(instructions) / BOARDS, *(cycles(instructions, m) for m in models)]
            print(f"| {name} | " + " | ".join(f"{figure:.1f}" for figure in figures) + " |")


if __name__ == "__main__":
    main()
