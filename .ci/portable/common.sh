# What the scripts here share. They run in bash on Linux, macOS and Windows, from a checkout's root,
# and install nothing outside it.
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# The one source of the version, which CMake and maturin read too.
version=$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)

# install_c PREFIX OPTION... builds the C library as the README says, tests it and installs it.
install_c() {
    cmake -S bindings/c -B "$scratch/build" -DCMAKE_BUILD_TYPE=Release -DCMAKE_INSTALL_LIBDIR=lib "${@:2}"
    cmake --build "$scratch/build" --config Release
    ctest --test-dir "$scratch/build" -C Release --output-on-failure --no-tests=error
    cmake --install "$scratch/build" --config Release --prefix "$1"
}

# use_c PREFIX builds and runs a user's project on what is installed there.
use_c() {
    cmake -S bindings/c/tests/consumer -B "$scratch/user" -DCMAKE_PREFIX_PATH="$1"
    cmake --build "$scratch/user" --config Release
    ctest --test-dir "$scratch/user" -C Release --output-on-failure --no-tests=error
}
