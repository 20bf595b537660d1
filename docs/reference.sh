#!/usr/bin/env bash
# Writes the pages of the manual that come from the code: reference.sh BIN_DIR OUT_DIR
set -euo pipefail
notice="<!-- Written by \`make docs\` from the code. -->"

{
    printf '%s\n# Options\n\nEach tool'\''s own options. Those that all share are in [Every tool](every-tool.md).\n' "$notice"
    for source in "$(dirname "$0")"/../tools/*.cpp; do
        echo
        "$1/$(basename "$source" .cpp)" --describe markdown
    done
} >"$2/options.md"

{
    printf '%s\n# Rules\n\nWhat the tools report. [Every tool](every-tool.md#findings) says how to change a severity.\n\n' "$notice"
    "$1/region-lint" --describe rules
} >"$2/rules.md"
