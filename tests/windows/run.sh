#!/usr/bin/env bash
# Runs the Windows build under Wine: run.sh BIN_DIR
set -euo pipefail
bin=$(cd "$1" && pwd)
source=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
export WINEPREFIX=$bin/../wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=' LC_ALL=C.UTF-8
trap 'wineserver -k || true; rm -rf "$scratch"' EXIT
cd "$scratch"
wineboot --init >/dev/null 2>&1

run() { wine "$bin/$1.exe" "${@:2}"; }

# shellcheck source=/dev/null
. "$source/tests/package/exercise.sh"

echo "== backslashes"
run wallfix '世界 1\village.tmx' --check

native=$source/build/bin
if [[ -x $native/mapgen ]]; then
    echo "== the same content as the Linux build makes"
    "$native/mapgen" --kind island --size 128x128 --seed 7 | "$native/autotile" | "$native/wallfix" -o native.scene
    "$native/mapinfo" native.scene --diff island.scene
fi
echo "windows: all passed"
