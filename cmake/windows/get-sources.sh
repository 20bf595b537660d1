#!/bin/sh
# Unpacks Debian's sources of the libraries that it has no MinGW build of: get-sources.sh DIR
# It reads the machine's package sources, and changes none of its settings.
set -eu

mkdir -p "$1"
cd "$1"
[ ! -e complete ] || exit 0
echo "Fetching library sources from Debian into $1"

mkdir -p apt/sources apt/lists/partial
for file in /etc/apt/sources.list /etc/apt/sources.list.d/*.list /etc/apt/sources.list.d/*.sources; do
    [ ! -f "$file" ] || sed -e 's/^deb /deb-src /' -e 's/^Types:.*/Types: deb-src/' "$file" \
        >"apt/sources/$(basename "$file")"
done
set -- -o Dir::Etc::SourceList=/dev/null -o Dir::Etc::SourceParts="$PWD/apt/sources" \
    -o Dir::State::Lists="$PWD/apt/lists" -o Dir::Cache="$PWD/apt" -o APT::Sandbox::User=root
apt-get -qq "$@" update
for package in pugixml libzstd libdeflate libjpeg-turbo giflib libwebp libmd pcre2 utf8proc; do
    rm -rf "$package" "$package"_*
    # A mirror may lag behind its index, so older versions are tried after the newest.
    for version in $(apt-cache "$@" showsrc --only-source "$package" | sed -n 's/^Version: //p' | sort -ruV); do
        ! apt-get -qq "$@" source --only-source --download-only "$package=$version" || break
    done
    dpkg-source -q --no-copy -x "$package"_*.dsc "$package"
done
touch complete
