# shellcheck shell=bash
# Each expectation that does not hold is a finding at its line; a line that makes no sense is exit 2.
cp "$SOURCE/tests/cli/pathcheck/audit/keep.tmx" .
cat >walking.txt <<'END'
[keep]
gate reaches inn within 5 steps
gate reaches inn within 4 steps
rats is not reachable from gate on foot
inn does not reach gate
gate reaches rats
ratz is not reachable

[tower]
roof is reachable
END
audit_off=(--allow start-cut-off --allow unreachable-spawn --allow unreachable-area)
exits 1 pathcheck keep.tmx --expect walking.txt "${audit_off[@]}"
echo 'gate goes to inn' >garbled.txt
exits 2 pathcheck keep.tmx --expect garbled.txt

echo "-- each is checked once, however many config files the maps have"
mkdir a b
cp keep.tmx a && cp keep.tmx b && touch {a,b}/tilewright.toml
printf '[keep]\ngate reaches inn\n[tower]\nroof is reachable\n' >few.txt
pathcheck a b --expect few.txt "${audit_off[@]}" 2>&1 | grep expectation
