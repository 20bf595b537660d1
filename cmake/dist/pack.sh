#!/usr/bin/env bash
# Run in a build folder on Debian, writes NAME.tar.gz, or NAME.zip for Windows: pack.sh NAME TOOL...
set -euo pipefail
shopt -s inherit_errexit
source=$(cd "$(dirname "$0")/../.." && pwd)
name=$1
shift
root=dist/$name
doc=$root/share/doc/tilewright

# These are compiled in from headers, or embedded, so there may be no library file to tell of them.
packages=(libcli11-dev nlohmann-json3-dev libfmt-dev libstb-dev libtomlplusplus-dev libxxhash-dev
    libjs-leaflet)

# notice TITLE FILE
notice() { printf '\n\n======== %s ========\n\n' "$1" && cat "$2"; }

# The notices of Debian's packages, once for each source package.
notices_of() {
    local package title
    dpkg-query -W -f '${Package} ${source:Package} ${source:Version}\n' "$@" | sort -u -k 2,2 |
        while read -r package title; do notice "$title" "/usr/share/doc/$package/copyright"; done
}

# Writes NOTICES.txt from the notices on standard input, and the licences that they only point to.
write_notices() {
    local notices licence
    notices=$(cat)
    {
        cat <<END
Tilewright is under the licence in LICENSE. This archive also holds the libraries below, unchanged
from Debian. Each heading gives the package and version whose source code Debian publishes.
This software is based in part on the work of the Independent JPEG Group.
$notices
END
        for licence in /usr/share/common-licenses/*; do
            if grep -qwF "$licence" <<<"$notices"; then notice "$licence" "$licence"; fi
        done
    } >"$doc/NOTICES.txt"
}

# The package that holds a file. It may list it with or without /usr.
owner_of() { { dpkg-query -S "${1#/usr}" 2>/dev/null || dpkg-query -S "/usr${1#/usr}"; } | sed -n '$s/: .*//p'; }

pack_linux() {
    local lib=$root/lib/tilewright libraries library tool
    mkdir -p "$lib"
    strip dist/all-tools -o "$lib/all-tools"
    libraries=$(ldd dist/all-tools | grep -o '/[^ ]*')
    for library in $libraries; do
        case $library in
        */ld*.so*) cp "$library" "$lib/ld.so" ;;
        */libc.so*) cp -r "$(realpath "$library")" "$(dirname "$library")/gconv" "$lib" ;;
        *) cp "$library" "$lib" ;;
        esac
        packages+=("$(owner_of "$library")")
    done
    # Hard links, so that the launcher learns the tool's name even through a link of another name.
    strip dist/launcher -o "$root/bin/$1"
    for tool in "${@:2}"; do ln "$root/bin/$1" "$root/bin/$tool"; done
    cp -r share "$root"
    notices_of "${packages[@]}" | write_notices
    tar -czf "$name.tar.gz" --sort=name --owner=0 --group=0 --numeric-owner -C dist "$name"
    echo "Wrote $PWD/$name.tar.gz"
}

pack_windows() {
    local tool folder
    for tool; do cp "bin/$tool.exe" "$root/bin"; done
    {
        notices_of "${packages[@]}" libz-mingw-w64-dev mingw-w64-common gcc-mingw-w64-base
        for folder in sources/*/debian; do
            notice "$(sed -n '1s/ (\([^)]*\)).*/ \1/p' "$folder/changelog")" "$folder/copyright"
        done
    } | write_notices
    (cd dist && cmake -E tar cf "../$name.zip" --format=zip "$name")
    echo "Wrote $PWD/$name.zip"
}

rm -rf "$root"
mkdir -p "$root/bin" "$doc"
tar -c -C "$source" --exclude samples/out LICENSE README.md docs samples | tar -x -C "$doc"
case $name in
*-windows-*) pack_windows "$@" ;;
*) pack_linux "$@" ;;
esac
