# shellcheck shell=bash
# An old world takes up the checks: by severity, by an ignore property, or with a baseline.
cp -R "$SOURCE/tests/cli/region-lint/world/maps" .
region-lint --world maps --warn portal-lands-blocked
exits 1 region-lint --world maps --start harbor --allow portal-lands-blocked --deny no-way-back 2>/dev/null
region-lint --explain portal-lands-blocked | grep -q 'stuck in a wall'

region-lint --world maps --start harbor --write-baseline known.json 2>/dev/null || true
sed -i '2i <!-- Every line moves down. -->' maps/*.tmx
region-lint --world maps --start harbor --baseline known.json 2>findings
[[ $(grep -cE '(error|warning):' findings) == 0 ]]

sed -i '0,/<properties>/s||&<property name="ignore" value=""/>|' maps/harbor.tmx
region-lint --world maps --deny portal-lands-blocked
