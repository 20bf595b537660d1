# shellcheck shell=bash
# --fix swaps sides and lowers counts, changes no other line, and never raises a count.
mkdir before
cp "$SOURCE"/tests/cli/region-lint/server/town* before
mapconv before/town.map -o before/town.nav 2>/dev/null
cp -R before after
exits 2 region-lint after/town.scn --fix
exits 1 region-lint after/town.scn --fix --in-place 2>findings
exits 1 diff before after
grep -E 'region-inverted|count-mismatch' findings

cp -R after again
exits 1 region-lint again/town.scn --fix --in-place 2>/dev/null
diff after again

echo "-- in a Tiled map"
cp -R "$SOURCE/tests/cli/region-lint/world/maps" .
cp maps/cave.tmx sound.tmx
sed -i 's/x="80" y="16" width="32"/x="112" y="16" width="-32"/' maps/cave.tmx
exits 1 region-lint maps/cave.tmx
region-lint maps --fix --in-place
cmp maps/cave.tmx sound.tmx
