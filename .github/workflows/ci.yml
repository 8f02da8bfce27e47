name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  # The compiler is pinned, as error snapshots and instruction counts depend on it.
  check:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        step: [lint, test, release, sanitize, features, docs, package, firmware, aarch64]
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: dtolnay/rust-toolchain@1.95.0
        with:
          components: clippy, rustfmt
          targets: >-
            thumbv7em-none-eabihf, thumbv6m-none-eabi, riscv32imac-unknown-none-elf,
            aarch64-unknown-linux-gnu, wasm32-unknown-unknown, x86_64-unknown-none
      - if: contains(fromJSON('["sanitize", "firmware", "aarch64"]'), matrix.step)
        run: |
          sudo apt-get update
          sudo apt-get install --no-install-recommends valgrind qemu-system-arm qemu-system-misc qemu-user \
            gcc-aarch64-linux-gnu libc6-dev-arm64-cross
      - run: .ci/step ${{ matrix.step }}

  stable:
    strategy:
      matrix:
        os: [ubuntu-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@stable
      - run: cargo test

  msrv:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@1.89.0
      - run: OLDEST_RUST_BIN="$(dirname "$(rustup which cargo)")" .ci/step msrv

  miri:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@nightly
        with:
          components: miri, rust-src
      - run: .ci/step miri

  workflow:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: |
          go install github.com/rhysd/actionlint/cmd/actionlint@latest
          PATH="$(go env GOPATH)/bin:$PATH" .ci/step workflow
