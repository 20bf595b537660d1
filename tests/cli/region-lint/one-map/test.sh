# shellcheck shell=bash
# In a pipe, region-lint passes a sound map on unchanged, and nothing if the map has an error.
cp -R "$SOURCE/tests/cli/region-lint/world/maps" .
mapconv maps/cave.tmx -o - >sound.scene
region-lint -o - <sound.scene >passed
cmp passed sound.scene
region-lint maps/cave.tmx >said
[[ ! -s said ]]

sed -i 's/x="80" y="16" width="32"/x="64" y="16" width="16"/' maps/cave.tmx
mapconv maps/cave.tmx -o - | exits 1 region-lint -o - >passed
[[ ! -s passed ]]

echo "-- a map that does not say what blocks"
sed -i 's/"Collision"/"Rock"/' maps/cave.tmx
region-lint maps/cave.tmx
exits 1 region-lint maps/cave.tmx --collision-layer rock
