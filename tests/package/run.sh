#!/usr/bin/env bash
# Uses Tilewright as others get it, outside the checkout: run.sh BUILD_DIR
# It builds the project twice more, so it is no part of `make test`.
set -euo pipefail
source=$(cd "$(dirname "$0")/../.." && pwd)
build=$(cd "$1" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# pipeline BIN_DIR PICTURE
pipeline() {
    env -i PATH="$1" /bin/bash -o pipefail -c "mapgen --kind island --size 128x128 --seed 7 | autotile |
        wallfix | pathcheck -q -o - | region-lint -o - | bake-minimap -o $2"
}

# find_route FOLDER CMAKE_OPTION...
find_route() {
    cmake -S "$source/samples/find-route" -B "$1" -G Ninja -DCMAKE_UNITY_BUILD=ON --log-level=WARNING "${@:2}"
    cmake --build "$1" >/dev/null
    "$1/find-route" "$source/samples/world/village.tmx" | grep ' steps$'
}

echo "== the package"
dpkg-deb --extract "$build"/tilewright_*.deb root
pipeline "$scratch/root/usr/bin" packaged.png
ls root/usr/share/{man/man1/autotile.1*,bash-completion/completions/autotile,zsh/vendor-completions/_autotile}

echo "== find_package"
find_route found -DCMAKE_PREFIX_PATH="$scratch/root/usr"

echo "== FetchContent"
find_route fetched -DTILEWRIGHT_GIT="file://$source"

echo "== a clone, installed with cmake --install"
git clone -q "file://$source" clone
make -C clone install PREFIX="$scratch/prefix" CMAKE_FLAGS=-DCMAKE_BUILD_TYPE=None >/dev/null
rm -rf clone
pipeline "$scratch/prefix/bin" cloned.png
cmp packaged.png cloned.png
echo "package: all passed"
