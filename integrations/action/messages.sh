# shellcheck shell=bash
# Workflow commands, on standard error so that a script's output stays its result.

# annotate LEVEL TEXT. The text is kept to one line, so none of it can be read as another command.
annotate() {
  local text=${2//'%'/%25}
  text=${text//$'\r'/%0D}
  printf '::%s title=changelint::%s\n' "$1" "${text//$'\n'/%0A}" >&2
}

fail() {
  annotate error "$1"
  exit 2
}
