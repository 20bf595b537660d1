# shellcheck shell=bash
# The built-in art, written out and read back, gives the same map; without its settings file the
# sheets are a game's own, known only by number, and still make a sound one.
mapgen --write-assets "my art"
test -f "my art/element/transition/DB003-DB004.png"
test -f "my art/build/fence/15.png"
mapgen --seed 3 -o a/island.scene
mapgen --seed 3 --assets "my art" -o b/island.scene --depfile island.d
cmp a/island.scene b/island.scene
grep -q DB006.png island.d

rm "my art/assets.toml" "my art"/element/*/*DB001*
mapgen --assets "my art" | autotile | wallfix | pathcheck -o - | region-lint -o numbered.tmx
grep -q '<wangcolor name="DB002"' numbered.tmx
