name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  all-checks:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      # The benchmark's budgets are instruction counts, which hold for the compiler that recorded them.
      - name: Install the Rust that docs/performance.md names
        run: |
          version=$(sed -n 's/^Recorded with rustc \(.*\)\.$/\1/p' docs/performance.md)
          rustup toolchain install "$version" --profile default --no-self-update
          rustup default "$version"
      - run: .ci/run
