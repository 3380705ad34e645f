# `files` and `exclude` mirror the search in src/discover.rs; tests/hooks.rs holds them to it.
# The hooks are serial because one process already uses every core, and prints one summary.
- id: changelint
  name: changelint
  description: Check the whole of each changed changelog.
  entry: changelint check --force-exclude
  language: rust
  files: &files '(?i)(^|/)(changelog[^/]*|release[^/]*|changes|history|news)\.md$'
  exclude: &exclude '(^|/)(\.hg|\.jj|\.svn|\.tox|\.venv|node_modules)/'
  require_serial: true

- id: changelint-new
  name: changelint (new findings)
  description: Report only the findings that the commit adds.
  entry: changelint check --force-exclude --pre-commit
  language: rust
  files: *files
  exclude: *exclude
  require_serial: true

- id: changelint-fix
  name: changelint (fix)
  description: Apply the safe fixes to each changed changelog, and report what is left.
  entry: changelint check --force-exclude --fix
  language: rust
  files: *files
  exclude: *exclude
  require_serial: true
