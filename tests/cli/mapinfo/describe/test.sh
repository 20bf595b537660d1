# shellcheck shell=bash
# A map, one of its cells, and the differences from another, in words.
cp "$SOURCE"/tests/frozen/v1.{map,rgn} .
mapinfo v1.map
mapinfo v1.map --cell 3,0
exits 2 mapinfo v1.map --cell 4,0
mapconv v1.map -o v1.scene
mapinfo v1.map --diff v1.scene
mapconv -q v1.map -o v1.nav
exits 1 mapinfo v1.map --diff v1.nav
exits 2 mapinfo v1.map --diff absent.map
