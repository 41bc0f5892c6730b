name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # the packages take their version from a tag
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      # If the runner cannot fetch a module, run go mod vendor and commit the result.
      - run: go tool mage lint test verify package
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: dist/package
