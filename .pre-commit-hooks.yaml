# `files` and `exclude` mirror the search for changelogs; tests/it/integrations/hooks.rs holds them to it.
# changelint passes over the other folders and pages itself, since that takes more than a name.
# The stages are those that have a change to check. After a checkout, pre-commit's variables name no range.
# The hooks always run: no pattern can name a project's fragments, and a missing entry changes no changelog.
# The language is Python only for its installer: integrations/python hands it the release, or else compiles.
# The hooks are serial because one process already uses every core, and prints one summary.
- id: changelint
  name: changelint
  description: Check the whole of each changed changelog and fragment.
  entry: changelint check --force-exclude --hook
  language: python
  files: &files |-
    (?ix)(^|/)(
      (changelog|release)[^/]*\.(md|markdown|mdx|rst)
      |(changelog|changes|history|news|versionhistory)([._-](old|archive|[0-9vx._-]*[0-9][0-9vx._-]*))?(\.(md|markdown|mdx|rst|txt))?
      |(release|relnotes|change|history|news|whats.?new)[^/]*/
        (unreleased|next|v?[0-9]+(\.[0-9]+)+(\.x|[a-z0-9.+-]*[0-9]|-?(alpha|beta|rc))?(-notes)?)\.(md|markdown|mdx|rst)
    )$
  exclude: &exclude '(^|/)(\.hg|\.jj|\.svn|\.tox|\.venv|node_modules)/'
  stages: &stages [pre-commit, pre-merge-commit, pre-push, manual]
  always_run: true
  require_serial: true
  minimum_pre_commit_version: 3.2.0

- id: changelint-new
  name: changelint (new findings)
  description: Report only the findings that the commit adds.
  entry: changelint check --force-exclude --hook --pre-commit
  language: python
  files: *files
  exclude: *exclude
  stages: *stages
  always_run: true
  require_serial: true
  minimum_pre_commit_version: 3.2.0

- id: changelint-fix
  name: changelint (fix)
  description: Apply the safe fixes to each changed changelog and fragment, and report what is left.
  entry: changelint check --force-exclude --hook --fix
  language: python
  files: *files
  exclude: *exclude
  stages: *stages
  always_run: true
  require_serial: true
  minimum_pre_commit_version: 3.2.0
