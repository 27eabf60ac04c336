name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  linux:
    strategy:
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    container:
      image: swift:6.3-bookworm
      options: --init
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - run: apt-get update && apt-get install --yes make
      - run: make test-package
      - uses: actions/upload-artifact@v7
        with:
          name: dist-${{ matrix.runner }}
          path: dist

  macos:
    runs-on: macos-15
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - run: make package
      - uses: actions/upload-artifact@v7
        with:
          name: dist-macos
          path: dist

  publish:
    needs: [linux, macos]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: dist-*
          merge-multiple: true
      - name: Check that the tag is the program's version
        run: ls "ils-${GITHUB_REF_NAME#v}-linux-x86_64.tar.gz"
      - run: sha256sum ils* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes ils* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
