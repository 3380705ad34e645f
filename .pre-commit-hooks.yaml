# `files` and `exclude` mirror the search for changelogs; tests/it/integrations/hooks.rs holds them to it.
# The hooks always run: no pattern can name a project's fragments, and a missing entry changes no changelog.
# The language is Python only for its installer: integrations/python hands it the release, or else compiles.
# The hooks are serial because one process already uses every core, and prints one summary.
- id: changelint
  name: changelint
  description: Check the whole of each changed changelog and fragment.
  entry: changelint check --force-exclude --hook
  language: python
  files: &files '(?i)(^|/)(changelog[^/]*|release[^/]*|changes|history|news|versionhistory)\.(md|markdown|rst)$'
  exclude: &exclude '(^|/)(\.hg|\.jj|\.svn|\.tox|\.venv|node_modules|testdata|__fixtures__)/'
  always_run: true
  require_serial: true

- id: changelint-new
  name: changelint (new findings)
  description: Report only the findings that the commit adds.
  entry: changelint check --force-exclude --hook --pre-commit
  language: python
  files: *files
  exclude: *exclude
  always_run: true
  require_serial: true

- id: changelint-fix
  name: changelint (fix)
  description: Apply the safe fixes to each changed changelog and fragment, and report what is left.
  entry: changelint check --force-exclude --hook --fix
  language: python
  files: *files
  exclude: *exclude
  always_run: true
  require_serial: true
