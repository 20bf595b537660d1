#!/usr/bin/env bash
# Runs the Linux archive's tools in a root that holds nothing else: archive.sh BUILD_DIR
set -euo pipefail
source=$(cd "$(dirname "$0")/../.." && pwd)
archives=("$(cd "$1" && pwd)"/tilewright-*-linux-*.tar.gz)
archive=${archives[-1]}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export LC_ALL=C.UTF-8

root=$scratch/root
home="/any where/$(basename "$archive" .tar.gz)"
mkdir -p "$root/any where" "$root/work"
tar -xzf "$archive" -C "$root/any where"
enter=("$(command -v unshare)" --root "$root" --wd /work)
[[ $EUID == 0 ]] || enter+=(--map-root-user)
run() { env -i PATH="$home/bin" "${enter[@]}" "$@"; }

cd "$root/work"
# shellcheck source=/dev/null
. "$source/tests/package/exercise.sh"

echo "== by a path, and through a link of another name"
ln -s "$home/bin/mapinfo" describe
run "..$home/bin/mapinfo" --version | grep mapinfo
run ./describe --version | grep mapinfo

echo "== notices"
for name in glibc leaflet libjpeg-turbo pcre2 'GNU LESSER GENERAL PUBLIC LICENSE'; do
    grep -qF "$name" "$root$home/share/doc/tilewright/NOTICES.txt"
done

echo "== the CI recipe unpacks it"
mkdir -p "$scratch/game/tools"
cd "$scratch/game"
cp "$archive" tools
sed -n '/name: Unpack/,/^$/s/^          //p' "$source/samples/github-workflow.yml" |
    sed "s/x86_64/$(uname -m)/" | RUNNER_TEMP=$scratch GITHUB_PATH=path sh -e
PATH=$(<path):$PATH

echo "== git gets the caller's environment"
cp -r "$source/samples/world" .
git init -q
git add world
git -c user.name=test -c user.email=test@example.com commit -qm maps
mkdir spy
printf '#!/bin/sh\nenv >>"%s/seen"\nexec "%s" "$@"\n' "$PWD" "$(command -v git)" >spy/git
chmod +x spy/git
env -i PATH="$PWD/spy:$PATH" autotile world/caves.tmx --since HEAD --check
[[ -s seen && $(grep -c '^GCONV_PATH=\|^LD_' seen) == 0 ]]
echo "archive: all passed"
