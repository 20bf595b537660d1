# shellcheck shell=bash
# Runs the `sh` blocks of each page of the manual, in order, in a folder that holds the samples.
need jq parallel ninja dot
while IFS= read -r page; do
    awk '/^```/ { inside = ($0 == "```sh"); next } inside' "$page" >commands.sh
    [[ -s commands.sh ]] || continue
    rm -rf page && mkdir page && cp -r "$SOURCE/samples" page
    (cd page && HOME=$PWD bash -euo pipefail -x ../commands.sh) >log 2>&1 </dev/null ||
        fail "$page: $(tail -n 12 log)"
done < <(find "$SOURCE/README.md" "$SOURCE/docs" "$SOURCE/samples" -name '*.md' | sort)
