name: Test and build on every system

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  system:
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: windows, runner: windows-2025 }
          - { name: mac-apple-silicon, runner: macos-15 }
          - { name: linux, runner: ubuntu-24.04 }
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version-file: .python-version
      - name: Install what a desktop would have
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install --yes xvfb fonts-noto-cjk libegl1 libxcb-cursor0 libxcb-icccm4 \
            libxcb-keysyms1 libxcb-shape0 libxkbcommon-x11-0
      - name: Test
        run: python tools/start.py test -q
      - name: Build the portable folder
        run: python tools/build_portable.py
      - name: Check the portable folder
        working-directory: dist/Leverlab
        run: |
          case "$RUNNER_OS" in
            Linux) xvfb-run ./leverlab check ;;
            Windows) ./leverlab-cli.exe check ;;
            *) ./leverlab check ;;
          esac
      - name: Pack it, so that permissions and links survive
        run: tar -czf "leverlab-${{ matrix.name }}.tar.gz" -C dist Leverlab
      - uses: actions/upload-artifact@v4
        with:
          name: leverlab-${{ matrix.name }}
          path: leverlab-${{ matrix.name }}.tar.gz
