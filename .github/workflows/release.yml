name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    uses: ./.github/workflows/test.yml

  models:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install stable --profile minimal
      - name: Fetch the text models, which llk checks against their SHA-256
        run: LLK_MODELS=models cargo +stable run --locked -- models --fetch
      - name: Add their licence
        run: |
          cp /usr/share/common-licenses/Apache-2.0 models/LICENSE
          cat >models/NOTICE <<'END'
          These are PaddleOCR's text models (https://github.com/PaddlePaddle/PaddleOCR), copyright the PaddlePaddle
          Authors, as converted to ONNX by RapidOCR (https://github.com/RapidAI/RapidOCR). They are unchanged, and
          under the Apache License 2.0, which is in LICENSE.
          END
      - uses: actions/upload-artifact@v7
        with:
          name: models
          path: models
          if-no-files-found: error

  build:
    needs: models
    strategy:
      matrix:
        include:
          - { os: windows-latest, target: x86_64-pc-windows-msvc, rustflags: -C target-feature=+crt-static }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-latest, target: x86_64-apple-darwin }
          - { os: ubuntu-latest, target: x86_64-unknown-linux-musl }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    env:
      TARGET: ${{ matrix.target }}
      # A static C runtime, so that Windows needs no redistributable.
      RUSTFLAGS: ${{ matrix.rustflags }}
    steps:
      - uses: actions/checkout@v7
      - name: Check that the tag is the crate's version
        run: grep -qxF "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - run: rustup toolchain install stable --profile minimal --target "$TARGET"
      - name: Install a C compiler for musl, which ring needs
        if: contains(matrix.target, 'musl')
        run: sudo apt-get update && sudo apt-get install -y musl-tools
      - run: cargo +stable build --locked --release --target "$TARGET"
      - uses: actions/download-artifact@v8
        with:
          name: models
          path: models
      - name: Pack
        run: |
          name="llk-$GITHUB_REF_NAME-$TARGET"
          mkdir archives "$name"
          cp -R README.md README.zh-CN.md LICENSE config.example.toml docs models "$name"
          if [ "$RUNNER_OS" = Windows ]; then
            cp "target/$TARGET/release/llk.exe" "$name"
            7z a "archives/$name.zip" "$name"
          else
            cp "target/$TARGET/release/llk" "$name"
            tar -czf "archives/$name.tar.gz" "$name"
          fi
      - uses: actions/upload-artifact@v7
        with:
          name: archive-${{ matrix.target }}
          path: archives/*
          if-no-files-found: error

  publish:
    needs: [test, build]
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: archive-*
          merge-multiple: true
      - run: sha256sum llk-* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes llk-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
