# shellcheck shell=bash
# The release note in the description of a pull request.

# It asks git, since a sparse checkout may lack the template.
template_asks_for_note() {
  local folder places=() code=0
  git rev-parse --verify HEAD &>/dev/null || return 1
  for folder in "" .github/ docs/; do places+=(":(top,icase)${folder}pull_request_template*"); done
  git grep --quiet --ignore-case -E '```release-?note' HEAD -- "${places[@]}" || code=$?
  ((code < 2)) || fail "cannot read the pull request template. Set \`pr-body\` to true or false."
  return "$code"
}

# save_description FILE. A stranger wrote it, so it goes from file to file, and no variable ever holds it.
save_description() {
  type -P jq >/dev/null || fail "reading the description takes jq. Install it in this job, or set \`pr-body: false\`."
  jq --join-output '.pull_request.body // ""' "$GITHUB_EVENT_PATH" >"$1" || fail "cannot read the description from the event."
}
