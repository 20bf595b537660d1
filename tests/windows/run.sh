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

echo "== binary pipes"
run mapgen --kind island --size 128x128 --seed 7 | run autotile | run wallfix | run pathcheck -o - |
    run region-lint -o - | tee island.scene | run bake-minimap -o '地图 é/岛.png'
head -c 4 '地图 é/岛.png' | grep -q PNG

echo "== Unicode paths, backslashes and --in-place"
cp -r "$source/samples/world" '世界 1'
run autotile '世界 1' --in-place
run wallfix '世界 1\village.tmx' --in-place
run region-lint --world '世界 1'
run mapinfo '世界 1' --json | grep -q '世界 1/village.tmx'

echo "== GBK"
mkdir server
run mapconv island.scene -o server/a.scn -q
printf '[info]\r\nmonstercount=1\r\n[monster0]\r\nname=\xc0\xc7\r\npos_x=9999\r\npos_z=1\r\n' >wolves.ini
run region-lint server/a.scn --entities wolves.ini 2>&1 | grep '狼'

native=$source/build/bin
if [[ -x $native/mapgen ]]; then
    echo "== the same content as the Linux build makes"
    "$native/mapgen" --kind island --size 128x128 --seed 7 | "$native/autotile" | "$native/wallfix" -o native.scene
    "$native/mapinfo" native.scene --diff island.scene
fi
echo "windows: all passed"
