name: CI

on:
  push:
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
        with:
          # The semver stage reads the last release.
          fetch-depth: 0
      - if: github.ref_type == 'tag'
        run: .ci/portable/check-tag "$GITHUB_REF_NAME"
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: mamba-org/setup-micromamba@v3
      - uses: actions/cache@v5
        with:
          path: ~/.cache/tilt2048-ci
          key: tools-${{ hashFiles('.ci/*') }}
      - run: rustup toolchain install 1.95.0 --profile default && rustup default 1.95.0
      - run: .ci/run ${{ github.ref_type == 'tag' && 'full' || '' }}

  miri:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install nightly --profile minimal --component miri,rust-src
      - run: cargo +nightly miri test -p tilt2048 --test backends --test types -- lengths_and_offsets unequal_lengths views

  portable:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: cargo test
      - run: .ci/portable/test-c
      - run: python -m pip wheel --no-deps --wheel-dir dist ./bindings/python
      - run: .ci/portable/test-package dist/*.whl

  release:
    if: github.ref_type == 'tag'
    needs: [linux, portable]
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-latest, macos-15-intel, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: .ci/portable/archive dist
      - run: .ci/portable/notices bindings/python bindings/python/licenses
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --locked --manifest-path bindings/python/Cargo.toml --out dist
          manylinux: auto
      - run: .ci/portable/test-package dist/*.whl
      - uses: actions/upload-artifact@v6
        with:
          name: release-${{ matrix.os }}
          path: dist

  sdist:
    if: github.ref_type == 'tag'
    needs: [linux, portable]
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - run: pipx run maturin sdist --manifest-path bindings/python/Cargo.toml --out dist
      - run: .ci/portable/test-package dist/*.tar.gz
      - uses: actions/upload-artifact@v6
        with:
          name: sdist
          path: dist

  publish:
    needs: [release, sdist]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - run: sha256sum -- tilt2048* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --notes "See CHANGELOG.md." tilt2048* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
