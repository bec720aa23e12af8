name: test
on: [push, pull_request]
permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      # The compiler's messages that the tests pin are this version's.
      - run: rustup default 1.95
      - run: cargo test --workspace --locked

  minimum-rust:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup default 1.91
      - run: cargo check --workspace --locked --all-features
      - run: cargo check --workspace --locked
        working-directory: tiny-atlas/backends

  everything:
    runs-on: ubuntu-latest
    container: rust:1.95-trixie
    steps:
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$PWD"
      - run: rustup component add clippy rustfmt
      - run: bash .ci/run
