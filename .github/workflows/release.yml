name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-latest, target: x86_64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc, ending: .exe }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
      ENDING: ${{ matrix.ending }}
    steps:
      - uses: actions/checkout@v7
      - name: Build the binary
        run: |
          rustup target add "$TARGET"
          if [[ $RUNNER_OS == Linux ]]; then
            # Linked for an old glibc, it runs on systems older than the runner.
            python3 -m venv "$RUNNER_TEMP/zig" && PATH=$RUNNER_TEMP/zig/bin:$PATH
            pip install cargo-zigbuild
            cargo zigbuild --release --locked --target "$TARGET.2.28" --target-dir binary
          else
            cargo build --release --locked --target "$TARGET" --target-dir binary
          fi
          mkdir dist
          tar -czf "dist/ninefold-$TARGET.tar.gz" README.md LICENSE-* -C "binary/$TARGET/release" "ninefold$ENDING"
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: auto
          args: --release --locked --out dist
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: dist

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
