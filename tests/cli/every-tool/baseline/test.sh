# shellcheck shell=bash
# A baseline hides recorded findings when lines move and from any folder, but not new ones.
need jq
exits 1 region-lint maps 2>&1
cp "$SOURCE/tests/frozen/version1-baseline.json" frozen.json
region-lint maps --baseline frozen.json
region-lint maps --write-baseline known.json
sed -i '2a <!-- every line has moved -->' maps/yard.tmx
(cd maps && region-lint yard.tmx --baseline ../known.json -q)
sed -i 's|</objectgroup>|<object id="3" type="warp" x="0" y="0"/>&|' maps/yard.tmx
exits 1 region-lint maps --baseline known.json --sarif new.sarif -q
jq -c '.runs[0].results[] | [.ruleId, .level, .locations[0].physicalLocation]' new.sarif
echo '{"findings": [' >known.json
exits 2 region-lint maps --baseline known.json

# The same rule at the same place, with other facts, is a new finding.
region-lint maps --write-baseline known.json -q
sed -i 's/name="far/name="other/' maps/yard.tmx
exits 1 region-lint maps --baseline known.json 2>/dev/null
