#!/usr/bin/env bash
# Runs one command-line test: run.sh BIN_DIR CASE_DIR
#
# The case's test.sh runs in a scratch copy of its folder, with the tools on PATH and the functions
# below, and stops at the first command that fails. If the folder has an expected.txt, what the
# script prints on both streams must equal it. UPDATE=1 rewrites that file instead.
set -euo pipefail

case_dir=$(cd "$2" && pwd)
PATH=$(cd "$1" && pwd):$PATH
SOURCE=$(cd "$(dirname "$0")/../.." && pwd)
DATA=${TILEWRIGHT_DATA:-$SOURCE/../shared/data}
export PATH SOURCE DATA QT_QPA_PLATFORM=offscreen LC_ALL=C.UTF-8

skip() {
    echo "skipped: $*"
    exit 77
}

fail() {
    echo "failed: $*" >&2
    exit 1
}

# Skips the test unless the real maps are in $DATA.
need_data() { [[ -d $DATA ]] || skip "no real maps in $DATA"; }

# need PROGRAM...: skips the test unless they are installed.
need() {
    local program
    for program; do command -v "$program" >/dev/null || skip "$program is not installed"; done
}

# Skips a test that limits memory, which sanitizers cannot live with.
need_plain_build() { [[ -z ${TILEWRIGHT_SANITIZE:-} ]] || skip "built with sanitizers"; }

# exits CODE COMMAND...: fails unless the command exits with just that code.
exits() {
    local wanted=$1 got=0
    shift
    "$@" || got=$?
    [[ $got == "$wanted" ]] || fail "exit $got, not $wanted: $*"
}

# The names of all the tools.
all_tools() { basename -s .cpp "$SOURCE"/tools/*.cpp; }

export -f skip fail need_data need need_plain_build exits all_tools

scratch=$(mktemp -d)
trap 'chmod -R u+rwX "$scratch"; rm -rf "$scratch"' EXIT
export XDG_RUNTIME_DIR=$scratch XDG_CONFIG_HOME=$scratch/config
cp -R "$case_dir" "$scratch/case"
rm -f "$scratch/case/test.sh" "$scratch/case/expected.txt"

status=0
(cd "$scratch/case" && bash -euo pipefail "$case_dir/test.sh") </dev/null >"$scratch/output" 2>&1 ||
    status=$?
if [[ $status != 0 ]]; then
    cat "$scratch/output"
    exit "$status"
elif [[ -n ${UPDATE:-} ]]; then
    cp "$scratch/output" "$case_dir/expected.txt"
elif [[ -f $case_dir/expected.txt ]]; then
    diff -u "$case_dir/expected.txt" "$scratch/output"
fi
