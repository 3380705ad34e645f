# shellcheck shell=bash
# Lets git work in a job's checkout. Each setting is in the environment, so it ends with the step.

# In a container, the checkout belongs to another user, and actions/checkout trusts it only for itself.
# Older versions of git take this setting from no other place than a global file.
trust_checkout() {
  local file=$RUNNER_TEMP/changelint.gitconfig
  if [[ $(git rev-parse --git-dir 2>&1) == *safe.directory* ]]; then
    git config --file "$file" include.path "${GIT_CONFIG_GLOBAL:-$HOME/.gitconfig}"
    git config --file "$file" --add safe.directory "$GITHUB_WORKSPACE"
    git config --file "$file" --add safe.directory "$(pwd -P)"
    export GIT_CONFIG_GLOBAL=$file
  fi
}

# The token goes to GitHub alone, and `ps` does not show it. changelint needs it too: a partial clone
# fetches a file when it is read.
lend_token() {
  local count=${GIT_CONFIG_COUNT:-0} secret
  export GIT_TERMINAL_PROMPT=0
  if [[ -n $INPUT_TOKEN ]] && ! git config --get-urlmatch http.extraheader "$GITHUB_SERVER_URL/" &>/dev/null; then
    secret=$(printf 'x-access-token:%s' "$INPUT_TOKEN" | base64 | tr -d '\r\n')
    export "GIT_CONFIG_KEY_$count=http.$GITHUB_SERVER_URL/.extraheader"
    export "GIT_CONFIG_VALUE_$count=Authorization: Basic $secret"
    export GIT_CONFIG_COUNT=$((count + 1))
  fi
}

fetch() {
  git fetch --quiet --no-tags --no-recurse-submodules origin "$@"
}

is_shallow() {
  [[ $(git rev-parse --is-shallow-repository) == true ]]
}

# fetch_history [FLAG] fetches every tag, and the commits that a shallow clone lacks. FLAG is for those commits.
# The tags are forced, since actions/checkout leaves a plain tag in place of the annotated one that was pushed.
fetch_history() {
  if is_shallow; then
    fetch --unshallow "$@" "$GITHUB_SHA" '+refs/tags/*:refs/tags/*'
  else
    fetch '+refs/tags/*:refs/tags/*'
  fi || fail "cannot fetch the commits and tags. Run actions/checkout first, and give the job \`contents: read\`."
}

# Only the raw commit names its parents at depth 1.
parents() {
  git cat-file commit HEAD 2>/dev/null | sed -n '1,/^$/s/^parent //p'
}

is_trial_merge() {
  [[ -n $PR_HEAD && $(parents) == *$'\n'"$PR_HEAD" ]]
}
