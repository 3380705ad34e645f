# shellcheck shell=bash
# On Windows, jq writes every LF as CRLF unless it is told not to. Old versions elsewhere refuse that flag.

if [[ ${RUNNER_OS:-} == Windows ]]; then
  jq() { command jq --binary "$@"; }
fi
