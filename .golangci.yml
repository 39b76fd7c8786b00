version: "2"
linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - durationcheck
    - errorlint
    - gocritic
    - intrange
    - misspell
    - nilerr
    - nolintlint
    - revive
    - testifylint
    - unconvert
    - unparam
    - usestdlibvars
    - wastedassign
  settings:
    misspell:
      ignore-rules:
        - inbetween
    nolintlint:
      require-explanation: true
      require-specific: true
    testifylint:
      disable:
        # Much of what is promised is exact to the bit.
        - float-compare
formatters:
  enable:
    - gofmt
    - goimports
  settings:
    goimports:
      local-prefixes:
        - github.com/inbetween/inbetween
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
