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

# As TGA the art is the same. As BMP it has 24 bits a pixel, and magenta for what is clear.
mapgen --write-assets tga --sheet-format tga
mapgen --seed 3 --assets tga -o c/island.scene
cmp a/island.scene c/island.scene
mapgen --write-assets bmp --sheet-format bmp
[[ $(od -An -tu1 -j28 -N1 bmp/build/fence/15.bmp) -eq 24 ]]
[[ $(od -An -tx1 -j54 -N3 bmp/element/base/DB003.bmp) == ' ff 00 ff' ]]
mapgen --seed 3 --assets bmp | autotile | wallfix | pathcheck -o keyed.scene
mapinfo keyed.scene --diff <(autotile a/island.scene -o - | wallfix) --only cells
