# shellcheck shell=bash
# SARIF has all that GitHub's code scanning lists as required, also for findings with no line.
need jq
cat >yard.tmx <<'END'
<map version="1.8" orientation="orthogonal" width="3" height="1" tilewidth="8" tileheight="8">
<objectgroup name="collision"><object id="1" x="8" y="0" width="8" height="8"/></objectgroup>
<objectgroup><object id="2" type="warp"/><object id="3" type="warp"/></objectgroup>
</map>
END
exits 1 pathcheck ./yard.tmx --from 0,0 --to 2,0 --sarif route.sarif -q 2>/dev/null
jq -c '.runs[0].results[] | [.ruleId, .locations[0].physicalLocation]' route.sarif
jq -c '.runs[0].tool.driver.rules[] |
    [.shortDescription, .fullDescription, .help | .text | length > 0 and length <= 1024]' route.sarif

# Findings on one line have different fingerprints, which stay when the line moves.
fingerprints() {
    exits 1 region-lint yard.tmx --sarif lint.sarif -q 2>/dev/null
    jq -r '.runs[0].results[] | select(.ruleId == "portal-incomplete") |
        .partialFingerprints.primaryLocationLineHash' lint.sarif
}
fingerprints >before
sort -u before | wc -l
sed -i '1a <!-- a remark -->' yard.tmx
fingerprints >after
cmp before after
