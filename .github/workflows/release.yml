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
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu, libc: auto }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu, libc: auto }
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-musl, libc: musllinux_1_2 }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl, libc: musllinux_1_2 }
          - { runner: macos-15-intel, target: x86_64-apple-darwin, libc: auto }
          - { runner: macos-15, target: aarch64-apple-darwin, libc: auto }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc, libc: auto }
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
          maturin-version: v1.16.0
          target: ${{ matrix.target }}
          manylinux: ${{ matrix.libc }}
          args: --profile dist --out dist
      # Unpacked, since pip refuses a musl wheel here. That its binary runs without musl shows that it is static.
      - name: Try the binary
        run: |
          python -m zipfile --extract dist/*.whl unpacked
          binary=$(echo unpacked/*.data/scripts/changelint*)
          chmod +x "$binary"
          "$binary" check CHANGELOG.md
          if [[ $("$binary" --version) != "changelint ${GITHUB_REF_NAME#v}" ]]; then
            echo "::error::The tag is not the version in Cargo.toml."
            exit 1
          fi
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: dist
          if-no-files-found: error

  # Apart from the jobs that may write, since it runs programs from npm.
  pack:
    needs: build
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v8
        with:
          pattern: "{x86_64,aarch64}-*"
          path: wheels
      - name: Pack the binaries
        run: integrations/release/pack wheels "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/releases/download/$GITHUB_REF_NAME"
      - name: Pack the extension
        run: integrations/vscode/pack dist
      - name: Add the schemas, the checksums and the notes
        run: |
          version=${GITHUB_REF_NAME#v}
          cp schemas/*.json dist
          (cd dist && sha256sum -- *) >SHA256SUMS
          mv SHA256SUMS dist
          tar -xzf "dist/changelint-$version-x86_64-unknown-linux-musl.tar.gz" -C "$RUNNER_TEMP" --strip-components 1
          "$RUNNER_TEMP/changelint" extract "$version" CHANGELOG.md >notes.md
      - uses: actions/upload-artifact@v7
        with:
          name: release
          path: |
            dist
            dist-npm
            notes.md

  draft:
    needs: pack
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: release
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --notes-file notes.md

  # Each of the rest is off until the owner sets its variable, as CONTRIBUTING.md describes.
  crates-io:
    if: vars.PUBLISH_TO_CRATES_IO == 'true'
    needs: draft
    runs-on: ubuntu-24.04
    environment: release
    permissions:
      contents: read
      id-token: write
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: rust-lang/crates-io-auth-action@v1
        id: auth
      - run: cargo publish --locked
        env:
          CARGO_REGISTRY_TOKEN: ${{ steps.auth.outputs.token }}

  pypi:
    if: vars.PUBLISH_TO_PYPI == 'true'
    needs: draft
    runs-on: ubuntu-24.04
    environment: release
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: "{x86_64,aarch64}-*"
          path: dist
          merge-multiple: true
      - uses: pypa/gh-action-pypi-publish@release/v1

  npm:
    if: vars.PUBLISH_TO_NPM == 'true'
    needs: draft
    runs-on: ubuntu-24.04
    environment: release
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: release
      # Trusted publishing takes npm 11.5.1.
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      # The launcher goes last, so that it never names a package that is not there.
      - name: Publish the packages
        run: |
          if [[ $GITHUB_REF_NAME == *-* ]]; then channel=next; else channel=latest; fi
          for package in ./dist-npm/changelint-{darwin,linux,win32}-*.tgz "./dist-npm/changelint-${GITHUB_REF_NAME#v}.tgz"; do
            npm publish --tag "$channel" "$package"
          done
