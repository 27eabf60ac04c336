name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    name: Lint and tests on Linux
    runs-on: ubuntu-24.04
    container:
      image: swift:6.3-bookworm
      # An init process reaps the orphans that the crash tests make.
      options: --init
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      # It only puts micromamba on the PATH, for scripts/test-libssh2.
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
          post-cleanup: none
      - run: .ci/run

  macos:
    name: Server and app on ${{ matrix.system }}
    strategy:
      fail-fast: false
      # Xcode 16 and Xcode 26.
      matrix:
        system: [macos-15, macos-26]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - run: make build
      - run: make app
        if: ${{ !cancelled() }}

  ui-test:
    name: The iPhone app's UI test
    runs-on: macos-15
    timeout-minutes: 75
    steps:
      - uses: actions/checkout@v7
      - run: make ui-test
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: iphone-screenshots
          path: .build/ui-test
          include-hidden-files: true
