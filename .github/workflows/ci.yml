name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    # `npm test` installs its system packages with apt, and the Chromium of Ubuntu is a Snap.
    runs-on: ubuntu-latest
    container: node:20-trixie
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      # The checkout is not root's, and some tests run git in it with a home folder of their own.
      - run: git config --system --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run

  install:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        node: [20, 24]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
          cache: npm
      - run: npm ci
      - name: Install a Chromium that takes --load-extension
        run: |
          npx playwright install --with-deps --no-shell chromium
          echo "JEVTAB_BROWSER=$(node -p 'require("playwright").chromium.executablePath()')" >> "$GITHUB_ENV"
      - name: Let Chromium start its sandbox
        if: runner.os == 'Linux'
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: npm test -- tests/e2e/install/package.test.ts tests/unit/install
