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

# Assets that have nothing of the map's are told, unless they are there to be painted with.
rm -r "my art/build"
mapconv a/island.scene --assets "my art" -o same.scene 2>&1 | grep -q assets-unused
mapedit a/island.scene --assets "my art" -e 'block 0,0' -o same.scene --deny assets-unused
mapconv numbered.tmx --assets "my art" -o same.scene --deny assets-unused
