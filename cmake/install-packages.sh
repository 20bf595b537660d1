#!/bin/sh
# Installs whichever Debian packages of the named groups are missing: install-packages.sh GROUP...
# Elsewhere than on Debian it only lists them. TILEWRIGHT_NO_INSTALL=1 turns it off.
set -eu

packages_of() {
    case $1 in
    build) echo g++ cmake ninja-build pkg-config libcli11-dev libfmt-dev libstb-dev libpugixml-dev \
        nlohmann-json3-dev libtomlplusplus-dev zlib1g-dev libzstd-dev libdeflate-dev libxxhash-dev \
        libjpeg-dev libgif-dev libwebp-dev libmd-dev libjs-leaflet \
        libpcre2-dev libutf8proc-dev libedit-dev "$(optional libisal-dev)" ;;
    test) echo doctest-dev libspng-dev jq tiled imagemagick graphviz parallel git zsh \
        chromium chromium-driver python3-selenium python3-pil ;;
    lint) echo clang-format-19 clang-tidy-22 shellcheck mypy flake8 python3-numpy eslint node-css-tree ;;
    sanitize) echo clang-19 libclang-rt-19-dev ;;
    bench) echo git tiled time python3-scipy python3-pil ;;
    package) echo dpkg-dev file ;;
    libcxx) echo clang-19 libc++-19-dev libc++abi-19-dev python3 ;;
    mingw) echo g++-mingw-w64-x86-64-posix libz-mingw-w64-dev dpkg-dev ;;
    wine) echo wine wine64 ;;
    *) echo "install-packages.sh: unknown group $1" >&2 && exit 2 ;;
    esac
}

# ISA-L is built for these processors only.
optional() {
    case $(uname -m) in x86_64 | aarch64) echo "$1" ;; esac
}

[ -z "${TILEWRIGHT_NO_INSTALL:-}" ] || exit 0
wanted=$(for group; do packages_of "$group"; done)

if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
    echo "This is not Debian; make sure that you have the likes of:" "$wanted"
    exit 0
fi

missing=
for package in $wanted; do
    dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed ||
        missing="$missing $package"
done
[ -n "$missing" ] || exit 0

echo "Installing missing packages:$missing"
as_root=
[ "$(id -u)" = 0 ] || as_root=sudo
$as_root apt-get update -qq || echo "Some package lists could not be updated; trying those at hand."
# shellcheck disable=SC2086  # The list is meant to split.
$as_root env DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=300 install -y -qq --no-install-recommends $missing >/dev/null
