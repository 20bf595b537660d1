# shellcheck shell=bash
# A config's `exclude` leaves files out when folders are searched.
mkdir -p maps/rules/deep maps/town/rules maps/own
mapgen --kind maze --size 13x13 -o maps/a.scene
for copy in rules/deep/r town/rules/t town/draft own/draft; do cp maps/a.scene "maps/$copy.scene"; done
mapgen --kind maze --size 13x13 --quiet -o maps/old.map
echo 'MAP LICENSE' | tee maps/LICENSE.map >maps/town/LICENSE.map
listed() { mapinfo "$@" --json | grep -o '"file": *"[^"]*"' | cut -d'"' -f4 | xargs; }

echo 'exclude = ["LICENSE.*", "rules/**", "draft.*", "old.map"]' >maps/tilewright.toml
touch maps/own/tilewright.toml
listed maps
(cd maps/town && listed .)
listed maps/town/draft.scene
exits 2 mapinfo maps/rules

echo 'exclude = ["maps/*/", "*.map"]' >other.toml
listed maps --config other.toml

echo 'exclude = [' >maps/tilewright.toml
exits 2 mapinfo maps/town 2>errors
grep -c tilewright.toml errors
