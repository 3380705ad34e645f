# shellcheck shell=bash
# Finds the pull request that another workflow ran on, and lays out its files to be read. That run's outputs and artifacts
# were a fork's to write, so all comes from GitHub's own event, its API and git.
# shellcheck source=integrations/action/api.sh
source "$GITHUB_ACTION_PATH/integrations/action/api.sh"

no_pull_request() {
  annotate notice "there is nothing to suggest, because $1."
  exit 0
}

# Sets the variables that a pull request's own event would, and goes to the same folder in its head.
enter_pull_request() {
  local found=$RUNNER_TEMP/changelint-event.json tree folder head depth=()
  type -P jq curl &>/dev/null || no_pull_request "that takes jq and curl"
  head=$(jq --join-output '.workflow_run | select(.event == "pull_request")
    | "\(.head_repository.owner.login):\(.head_branch)" | @uri' "$GITHUB_EVENT_PATH")
  [[ -n $head ]] || no_pull_request "that workflow did not run on a pull request"
  list "$pulls?state=open&per_page=100&head=$head" "$found.all" || no_pull_request "$problem"
  jq --slurp --slurpfile event "$GITHUB_EVENT_PATH" \
    '$event[0].workflow_run as $run
    | {pull_request: first(.[] | select(.head.sha == $run.head_sha and .head.repo.id == $run.head_repository.id))}' \
    "$found.all" >"$found"
  [[ -s $found ]] || no_pull_request "no open pull request ends in that commit"
  field() { jq --raw-output ".pull_request$1" "$found"; }
  PR_NUMBER=$(field .number) PR_AUTHOR=$(field .user.login) PR_TITLE=$(field .title) PR_LABELS=$(field '.labels[].name')
  PR_BASE=$(field .base.sha) PR_HEAD=$(field .head.sha) PR_MERGE=
  export PR_NUMBER PR_AUTHOR PR_TITLE PR_LABELS PR_BASE PR_HEAD PR_MERGE GITHUB_SHA=$PR_HEAD GITHUB_EVENT_PATH=$found

  folder=$(git rev-parse --show-prefix) || fail "no git checkout here. Run actions/checkout first."
  if is_shallow; then depth=(--depth=1); fi
  fetch "${depth[@]}" "$PR_HEAD" || fail "cannot fetch $PR_HEAD, the head of the pull request."
  # Outside the workspace, no later step comes upon the fork's files. Git LFS would ask a server that the fork names.
  tree=$(cd "$(mktemp -d "$RUNNER_TEMP/changelint-head.XXXXXX")" && pwd -P)
  GIT_LFS_SKIP_SMUDGE=1 git -c core.hooksPath=/dev/null worktree add --quiet --detach "$tree" "$PR_HEAD"
  # Or else git would take a folder that the fork has dressed up as a repository for one, and obey its settings.
  GIT_DIR=$(git -C "$tree" rev-parse --absolute-git-dir)
  export GIT_DIR GIT_WORK_TREE=$tree
  if ! cd "$tree/$folder" 2>/dev/null || [[ $(pwd -P)/ != "$tree/$folder" ]]; then
    no_pull_request "the pull request has no folder \`$folder\`"
  fi
}
