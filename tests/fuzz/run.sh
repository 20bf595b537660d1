#!/usr/bin/env bash
# Fuzzes the parsers under ASan and UBSan: run.sh [SECONDS] [TARGET...]
#
# The targets are the folders of corpus/. Each gets SECONDS (600) of processor time, and as many run
# at once as there are cores. In build-fuzz/work/ are each target's log, the inputs it has grown,
# which the next run starts from, and any that broke it. To try one of those again:
#     FUZZ_TARGET=NAME build-fuzz/tests/fuzz/fuzzer FILE
# Once the fault is mended, put the file into corpus/NAME/ as found-WHAT; the unit tests replay it.
set -euo pipefail

source=$(cd "$(dirname "$0")/../.." && pwd)
corpus=$source/tests/fuzz/corpus
build=$source/build-fuzz
seconds=${1:-600}
targets=("${@:2}")
((${#targets[@]} > 0)) || mapfile -t targets < <(ls "$corpus")
for target in "${targets[@]}"; do
    [[ -d $corpus/$target ]] || { echo "run.sh: there is no target \"$target\"" >&2 && exit 2; }
done

sh "$source/cmake/install-packages.sh" build test sanitize
flags='-O1 -gline-tables-only -fsanitize=fuzzer-no-link -DFUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION'
cmake -S "$source" -B "$build" -G Ninja --log-level=WARNING -DCMAKE_CXX_COMPILER=clang++-19 \
    -DCMAKE_CXX_FLAGS_RELEASE="$flags" -DCMAKE_UNITY_BUILD=ON -DTILEWRIGHT_TOOLS=OFF \
    -DTILEWRIGHT_TESTS=ON -DTILEWRIGHT_FUZZ=ON -DTILEWRIGHT_SANITIZE=address,undefined
cmake --build "$build" --target fuzzer --parallel "$(nproc)"

# A fuzzer that crashes leaves its workspace behind.
TMPDIR=$(mktemp -d)
export TMPDIR UBSAN_OPTIONS=print_stacktrace=1
trap 'rm -rf "$TMPDIR"' EXIT
if symbolizer=$(command -v llvm-symbolizer-19 || command -v llvm-symbolizer); then
    export ASAN_SYMBOLIZER_PATH=$symbolizer
fi

fuzz() {
    local work=$build/work/$1 verdict=ok status=0
    mkdir -p "$work/grown"
    (
        ulimit -S -t "$seconds"
        FUZZ_TARGET=$1 exec nice -n 19 "$build/tests/fuzz/fuzzer" "$work/grown" "$corpus/$1" \
            -max_len=8192 -timeout=120 -rss_limit_mb=3000 -artifact_prefix="$work/" \
            -print_final_stats=1
    ) >"$work/log" 2>&1 || { verdict="FAILED: see $work/log" && status=1; }
    printf '%-13s %10s runs  %s\n' "$1" \
        "$(sed -n 's/^stat::number_of_executed_units: *//p' "$work/log")" "$verdict"
    return $status
}

export -f fuzz
export build corpus seconds
# shellcheck disable=SC2016  # The inner shell expands it.
printf '%s\n' "${targets[@]}" | xargs -n 1 -P "$(nproc)" bash -c 'fuzz "$0"' || exit 1
