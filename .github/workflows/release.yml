# Builds the static Linux binary. A tag such as v0.1.0 also attaches it to a draft release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - name: Install a C compiler for musl, which the C parser is built with
        run: sudo apt-get update && sudo apt-get install --yes --no-install-recommends musl-tools
      - name: Install Rust
        run: |
          rustup toolchain install stable --profile minimal --target x86_64-unknown-linux-musl
          rustup default stable
      - name: Build
        run: cargo build --release --locked --target x86_64-unknown-linux-musl
      - name: Pack
        run: |
          install -D target/x86_64-unknown-linux-musl/release/grader dist/grader
          cd dist
          sha256sum grader > grader.sha256
      - name: Check that it is static, and that it grades
        run: |
          if readelf --dynamic dist/grader | grep NEEDED; then exit 1; fi
          dist/grader grade samples -o "$RUNNER_TEMP/results"
      - uses: actions/upload-artifact@v7
        with:
          name: grader
          path: dist/

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 5
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: grader
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" grader grader.sha256 --draft --verify-tag --generate-notes
