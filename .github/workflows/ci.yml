name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  tests:
    name: Lint and tests
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      # Ubuntu denies these to an ordinary user, and the confinement tests also run as one.
      - name: Allow user namespaces
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      # Root installs the compilers with apt-get, and only root can test every kind of confinement.
      - run: sudo .ci/run

  build-kits:
    name: Build the kits
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Build
        run: |
          mkdir kits
          for assignment in wordle filter filter-python; do
            python run_grader.py kit "$assignment" --out "kits/$assignment.zip"
          done
      - uses: actions/upload-artifact@v7
        with:
          name: kits
          path: kits/*.zip
          if-no-files-found: error
          retention-days: 3

  run-kits:
    name: Kits on ${{ matrix.os }}, Python ${{ matrix.python }}
    needs: build-kits
    runs-on: ${{ matrix.os }}
    timeout-minutes: 15
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
        python: ["3.10", "3.14"]
    steps:
      # Without grader/, so that a kit can use only what it brings.
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
          sparse-checkout: |
            scripts
            student_submissions
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - uses: actions/download-artifact@v8
        with:
          name: kits
          path: kits
      - name: Grade a correct and a wrong sample with each kit
        run: python scripts/check_kits.py kits
