name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      # Each release of Rust adds lints, so they are pinned to `rust-version` in Cargo.toml.
      # Clippy therefore also checks that every target compiles with the minimum supported version.
      - run: rustup toolchain install 1.100 --profile minimal --component clippy,rustfmt
      - run: cargo +1.100 fmt --all --check
      - run: cargo +1.100 clippy --workspace --all-targets --locked -- -D warnings
      - name: Build ninefold-core for WebAssembly
        if: matrix.os == 'ubuntu-latest'
        run: |
          rustup target add --toolchain 1.100 wasm32-unknown-unknown
          cargo +1.100 build --release -p ninefold-core --no-default-features --locked --target wasm32-unknown-unknown
      - run: cargo test --locked
      - name: Check that the NEON back end is detected
        if: runner.arch == 'ARM64'
        run: cargo run --locked -- --version | grep neon
      - run: scripts/check-python
      - name: Gate on answers and counters
        run: |
          cargo run --locked -- track record --suite benches/suite.toml -o head.json || [ $? = 1 ]
          cargo run --locked -- track diff benches/baseline.json head.json --format markdown | tee -a "$GITHUB_STEP_SUMMARY"
