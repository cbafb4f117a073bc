name: Wheels

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Run cargo test and the linters
        run: make test-rust lint

  wheel:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, macos-15-intel, windows-latest]
        # The first gives the abi3 wheel, for 3.10 and later. Free-threaded CPython needs its own.
        python: ["3.12", "3.14t"]
        exclude:
          # windows-curses has no wheel for it, and no marker can tell it from 3.14.
          - os: windows-latest
            python: "3.14t"
        include:
          - python: "3.12"
            tag: abi3
          - python: "3.14t"
            tag: cp314t
            interpreter: --interpreter python3.14t
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: python .github/fill_in_address.py
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --locked --out dist ${{ matrix.interpreter }}
          manylinux: auto
      # Before the tests, so that a wheel that fails them can be looked into.
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.os }}-${{ matrix.tag }}
          path: dist
          if-no-files-found: error
      - name: Test the wheel
        shell: bash
        run: |
          python -m pip install 'pip>=25.1'
          python -m pip install dist/*-${{ matrix.tag }}-*.whl --group test
          python -m pytest
      - name: Check that the GIL stays off
        if: matrix.python == '3.14t'
        run: python -c "import sys, minesweeper; sys.exit(sys._is_gil_enabled())"

  sdist:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.10"
      - run: python .github/fill_in_address.py
      - uses: PyO3/maturin-action@v1
        with:
          command: sdist
          args: --out dist
      - uses: actions/upload-artifact@v4
        with:
          name: sdist
          path: dist
          if-no-files-found: error
      - name: Build from the sdist and test it
        run: |
          python -m pip install 'pip>=25.1'
          python -m pip install dist/*.tar.gz --group test
          python -m pytest

  site:
    runs-on: ubuntu-latest
    env:
      RUSTUP_TOOLCHAIN: 1.93.1
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.14"
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - uses: mymindstorm/setup-emsdk@v14
        with:
          version: 5.0.3 # Pyodide 314 is built with this, so a wheel to be published must be too.
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --target wasm32-unknown-emscripten
      - name: Build the site, and test its manual and its wheel
        run: make site test-docs test-pyodide WASM_TOOLS=
      # This comes after the site, whose pages must not take their pictures from another host.
      - run: python .github/fill_in_address.py
      - name: Pack the wheel again, with its page for PyPI
        run: make dist-wasm/built WASM_TOOLS=
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-pyodide
          path: dist-wasm/*.whl
          if-no-files-found: error
      - uses: actions/upload-pages-artifact@v4
        with:
          path: site

  pages:
    if: github.ref == 'refs/heads/main'
    needs: site
    runs-on: ubuntu-latest
    concurrency: pages
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    permissions:
      pages: write
      id-token: write
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4

  publish:
    if: github.event_name == 'push' && github.ref_type == 'tag'
    needs: [checks, wheel, sdist, site]
    runs-on: ubuntu-latest
    environment:
      name: pypi
      url: https://pypi.org/p/minesweeper-rs
    permissions:
      id-token: write # PyPI trusts this job's identity, so no password is stored.
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: "{wheel-*,sdist}"
          path: dist
          merge-multiple: true
      - name: Check that the tag is the version
        run: ls "dist/minesweeper_rs-${GITHUB_REF_NAME#v}.tar.gz"
      - uses: pypa/gh-action-pypi-publish@release/v1
