# shellcheck shell=bash disable=SC2034 # The scripts that source this read `pulls` and `problem`.
# GitHub's REST API. Each answer is left in a file, since strangers wrote much of it.

# The most seconds that the step waits for rate limits, in all.
patience=180
answer=$RUNNER_TEMP/changelint-answer.json
headers=$RUNNER_TEMP/changelint-headers.txt
pulls=$GITHUB_API_URL/repos/$GITHUB_REPOSITORY/pulls

header() {
  tr -d '\r' <"$headers" | awk -v name="$1:" 'tolower($1) == name { sub(/^[^ ]* +/, ""); print; exit }'
}

# Prints how many seconds a refusal asks to wait. Prints nothing if it is no rate limit.
delay() {
  local reset
  reset=$(header x-ratelimit-reset)
  if [[ $(header retry-after) =~ ^[1-9][0-9]*$ ]]; then
    header retry-after
  elif [[ $(header x-ratelimit-remaining) == 0 && $reset =~ ^[1-9][0-9]*$ ]]; then
    echo $((reset > $(date +%s) ? reset - $(date +%s) + 1 : 1))
  elif [[ $code == 429 ]] || grep -qi 'rate limit' "$answer"; then
    echo 60
  fi
}

# request METHOD URL [FILE] sends the JSON in FILE. If it fails, `code` is the status and `problem` the cause.
request() {
  local seconds
  while true; do
    # On standard input, `ps` does not show the token.
    code=$(curl --silent --globoff --max-time 60 --request "$1" --header @- ${3:+--data-binary "@$3"} \
      --output "$answer" --dump-header "$headers" --write-out '%{http_code}' "$2" <<<"Authorization: Bearer $INPUT_TOKEN
Accept: application/vnd.github+json
Content-Type: application/json
X-GitHub-Api-Version: 2022-11-28") || { problem="GitHub gave no answer" && return 1; }
    [[ $code != 2* ]] || return 0
    seconds=
    if [[ $code == 403 || $code == 429 ]]; then seconds=$(delay); fi
    if [[ -z $seconds && $code == 403 ]]; then
      problem="the token lacks \`pull-requests: write\`, as that of a fork's pull request always does"
      return 1
    elif [[ -z $seconds ]]; then
      problem="GitHub answered $code"
      return 1
    elif ((seconds > patience)); then
      problem="GitHub's rate limit lasts another $seconds seconds"
      return 1
    fi
    patience=$((patience - seconds))
    sleep "$seconds"
  done
}

# list URL FILE puts the elements of every page there, one a line.
list() {
  local url=$1 next='<([^>]*)>; rel="next"'
  : >"$2"
  while true; do
    request GET "$url" || return
    jq --compact-output '.[]' "$answer" >>"$2" 2>/dev/null || { problem="GitHub's answer is no list" && return 1; }
    [[ $(header link) =~ $next ]] || return 0
    url=${BASH_REMATCH[1]}
    [[ $url == "$GITHUB_API_URL"/* ]] || { problem="the next page is on another server" && return 1; }
  done
}
