name: Release

on:
  push:
    tags: ["v[0-9]*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: auto
          args: --release --out dist
      - name: Try the wheel
        run: |
          pip install dist/*.whl
          changelint check CHANGELOG.md
          if [[ $(changelint --version) != "changelint ${GITHUB_REF_NAME#v}" ]]; then
            echo "::error::The tag is not the version in Cargo.toml."
            exit 1
          fi
      # The wheel's own binary, which on Linux is linked to run on old distributions too.
      - name: Archive the binary
        env:
          TARGET: ${{ matrix.target }}
        run: |
          name=changelint-${GITHUB_REF_NAME#v}-$TARGET
          if [[ $RUNNER_OS == Windows ]]; then suffix=.exe; else suffix=; fi
          mkdir "$name"
          cp "$(command -v "changelint$suffix")" README.md LICENSE-* rules/words/LICENSE-* "$name"
          if [[ $RUNNER_OS == Windows ]]; then 7z a "dist/$name.zip" "$name"; else tar -czf "dist/$name.tar.gz" "$name"; fi
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: dist
          if-no-files-found: error

  draft:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - name: Write the notes and the checksums
        run: |
          version=${GITHUB_REF_NAME#v}
          tar -xzf "dist/changelint-$version-x86_64-unknown-linux-gnu.tar.gz" -C "$RUNNER_TEMP" --strip-components 1
          "$RUNNER_TEMP/changelint" extract "$version" CHANGELOG.md >"$RUNNER_TEMP/notes.md"
          (cd dist && sha256sum changelint-* >SHA256SUMS)
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --notes-file "$RUNNER_TEMP/notes.md"
