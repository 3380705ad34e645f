name: changelint
description: Check what a pull request does to the changelog.
branding:
  icon: list
  color: green

inputs:
  paths:
    description: Files and folders to check, one a line. By default, the whole repository is searched.
    default: ""
  only-new:
    description: Report only the findings that the pull request, merge group or push brings.
    default: "true"
  require-entry:
    description: Fail a pull request that adds no changelog entry.
    default: "false"
  suggest:
    description: Post each corrected line as a suggestion, which one click commits. The job needs the right to write to pull requests.
    default: "false"
  pr-body:
    description: Check the release note in the pull request's description (true, false or auto). With auto, only if the pull request template has a block for one.
    default: auto
  release:
    description: Check that a version or tag is ready to release. With true, it is the pushed tag, or else the manifest's version.
    default: "false"
  fail-on:
    description: The least severity that fails the step (note, warning, error or never). By default, what the configuration says, or else warning.
    default: ""
  args:
    description: More arguments for `changelint check`, one a line.
    default: ""
  sarif-file:
    description: Also write every finding, old and new, to this file as SARIF.
    default: ""
  working-directory:
    description: The folder that the repository is checked out in.
    default: .
  token:
    description: Fetches from the repository if the checkout kept no credentials. It also posts the suggestions.
    default: ${{ github.token }}

# No expression stands in a `run`, where its value would be read as shell code.
# Other actions go by their commits: a repository that demands this of its own steps refuses a nested tag too.
runs:
  using: composite
  steps:
    - name: Look for changelint
      id: binary
      shell: bash
      env:
        ACTION_REPOSITORY: ${{ github.action_repository }}
        ACTION_REF: ${{ github.action_ref }}
      run: bash "$GITHUB_ACTION_PATH/integrations/action/locate"

    - name: Restore changelint
      id: cache
      if: steps.binary.outputs.key != ''
      uses: actions/cache/restore@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        key: ${{ steps.binary.outputs.key }}
        path: ${{ steps.binary.outputs.root }}

    # From the action's own folder, so that the project's rust-toolchain.toml does not apply.
    - name: Build changelint
      if: steps.binary.outputs.key != '' && steps.cache.outputs.cache-hit != 'true'
      shell: bash
      working-directory: ${{ github.action_path }}
      env:
        ROOT: ${{ steps.binary.outputs.root }}
      run: cargo install --locked --profile quick --path . --root "$ROOT"

    # Saved now, since a cache is not saved at the end of a job that findings have failed.
    - name: Save changelint
      if: steps.binary.outputs.key != '' && steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        key: ${{ steps.binary.outputs.key }}
        path: ${{ steps.binary.outputs.root }}

    - name: Check the changelog
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_ONLY_NEW: ${{ inputs.only-new }}
        INPUT_REQUIRE_ENTRY: ${{ inputs.require-entry }}
        INPUT_SUGGEST: ${{ inputs.suggest }}
        INPUT_PR_BODY: ${{ inputs.pr-body }}
        INPUT_RELEASE: ${{ inputs.release }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_SARIF_FILE: ${{ inputs.sarif-file }}
        INPUT_TOKEN: ${{ inputs.token }}
        PR_NUMBER: ${{ github.event.pull_request.number }}
        PR_AUTHOR: ${{ github.event.pull_request.user.login }}
        PR_TITLE: ${{ github.event.pull_request.title }}
        PR_LABELS: ${{ join(github.event.pull_request.labels.*.name, fromJSON('"\n"')) }}
        PR_BASE: ${{ github.event.pull_request.base.sha }}
        PR_HEAD: ${{ github.event.pull_request.head.sha }}
        PR_MERGE: ${{ github.event.pull_request.merge_commit_sha }}
        QUEUE_BASE: ${{ github.event.merge_group.base_sha }}
        PUSH_BEFORE: ${{ github.event.before }}
        DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
      run: bash "$GITHUB_ACTION_PATH/integrations/action/check"
