#!/usr/bin/env bash
# What depending on tilt2048 adds to a user's clean release build, and to the stripped program.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
project=$(mktemp -d)
trap 'rm -rf "$project"' EXIT
cd "$project"
mkdir src

# measure NAME DEPENDENCY BODY builds a program whose `main` is BODY.
measure() {
    printf '[package]\nname = "user"\nedition = "2024"\n[profile.release]\nstrip = true\n' >Cargo.toml
    printf '[dependencies]\n%s\n' "$2" >>Cargo.toml
    printf 'fn main() { let bits = std::env::args().count() as u64; %s }\n' "$3" >src/main.rs
    rm -rf target Cargo.lock
    cargo fetch -q
    local start=$SECONDS
    CARGO_TARGET_DIR=target cargo build -q --release
    local seconds=$((SECONDS - start)) kibibytes=$(($(wc -c <target/release/user) / 1024))
    local crates=$(($(cargo tree --prefix none | cut -d ' ' -f 1 | sort -u | wc -l) - 1))
    echo "| $1 | $crates | $seconds | $kibibytes |"
}

library="tilt2048 = { path = '$root' }"
board='let board = tilt2048::Board::from_bits(bits);'
one_board() { echo "$board"' println!("{}", board.'"$1"'.to_bits());'; }
batch="$board"' let mut boards = vec![board; bits as usize];
    tilt2048::batch::tilt_in_place(&mut boards, tilt2048::Direction::Left).unwrap();
    println!("{}", boards[0].to_bits());'

echo "| program | crates | seconds | KiB |"
echo "|---|---|---|---|"
measure "no dependency" "" 'println!("{bits}");'
measure '`tilt_all_capped`' "$library" "$(one_board 'tilt_all_capped()[2]')"
measure '`tilt_all`' "$library" "$(one_board 'tilt_all().unwrap()[2]')"
measure '`tilt_all_with_merged`' "$library" "$(one_board 'tilt_all_with_merged().unwrap().1[2]')"
measure '`merged_tiles`' "$library" "$(one_board 'merged_tiles(tilt2048::Direction::Up).unwrap()')"
measure '`tilt`' "$library" "$(one_board 'tilt(tilt2048::Direction::ALL[bits as usize % 4]).unwrap()')"
measure '`batch::tilt_in_place`' "$library" "$batch"
