# shellcheck shell=bash
# Installs the outside programs that the checks and the benchmark need. Source it from the repository's root.

export TOOLS=${TOOLS:-$PWD/target/tools}
mkdir -p "$TOOLS"

# from_debian PROGRAM installs the package of that name, unless the program is on the PATH.
from_debian() {
  local as_root=(env DEBIAN_FRONTEND=noninteractive)
  if type -P "$1" >/dev/null; then return; fi
  if ! type -P apt-get >/dev/null; then
    echo "error: install $1, and run this again" >&2
    return 1
  fi
  if ((EUID != 0)); then as_root=(sudo "${as_root[@]}"); fi
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" apt-get install -qq --yes --no-install-recommends "$1"
}

# from_conda_forge PACKAGE VERSION [PROGRAM] puts that version first on the PATH, since the system's may be too old.
# Without micromamba, the system's has to do.
from_conda_forge() {
  local prefix=$TOOLS/$1-$2 program=${3:-$1}
  if [[ ! -x $prefix/bin/$program ]]; then
    if type -P micromamba >/dev/null; then
      micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge "$1=$2"
    elif ! type -P "$program" >/dev/null; then
      echo "error: install micromamba or $1 $2, and run this again" >&2
      return 1
    fi
  fi
  PATH=$prefix/bin:$PATH
}

# from_pypi NAME PIP_ARGUMENT... installs into the virtual environment NAME, and puts that on the PATH.
from_pypi() {
  local prefix=$TOOLS/$1
  shift
  if [[ ! -x $prefix/bin/pip ]]; then python3 -m venv "$prefix"; fi
  "$prefix/bin/pip" install --quiet --disable-pip-version-check "$@"
  PATH=$prefix/bin:$PATH
}

# from_npm NAME PACKAGE@VERSION installs into the folder NAME, and puts the package's programs on the PATH.
from_npm() {
  npm install --loglevel error --no-audit --no-fund --ignore-scripts --save-exact --prefix "$TOOLS/$1" "$2"
  PATH=$TOOLS/$1/node_modules/.bin:$PATH
}
