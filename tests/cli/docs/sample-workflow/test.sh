# shellcheck shell=bash
# The workflow's steps pass on the sample world, and pin a fault to a line of a committed file.
need jq
cp -r "$SOURCE"/samples/{world,tilewright.toml} .
sed -n 's/^ *- run: //p' "$SOURCE/samples/github-workflow.yml" >steps.sh
bash -e steps.sh >log 2>&1 || fail "$(<log)"
ls out/minimaps
jq -r '.runs[].tool.driver.name' out/sarif/*

sed -i 's/value="village"/value="vilage"/' world/caves.tmx
exits 1 bash -e steps.sh >log 2>&1
jq -r '.runs[].results[] | select(.ruleId == "portal-unknown-map") | .locations[0].physicalLocation |
    "\(.artifactLocation.uri) \(.region.startLine)"' out/sarif/lint.sarif | while read -r file line; do
    echo "$file: $(sed -n "${line}p" "$file" | grep -o 'name="[^"]*"')"
done
