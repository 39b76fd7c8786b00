name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    # Debian, because Ubuntu's Chromium is a snap.
    container: golang:1.26-bookworm
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # the install check pushes HEAD to a scratch repository
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: bash .ci/run # which also fetches Go 1.25, and tests the library with it
