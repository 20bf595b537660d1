# shellcheck shell=bash
# A folder is tiled with no display or environment; a corrupt map is reported and the others are done.
# shellcheck source=tests/cli/autotile/maps.sh
source "$SOURCE/tests/cli/autotile/maps.sh"
ground_tileset
mkdir maps
csv_map ../ground.tsx 16 1,1,1 1,2,1 1,1,1 >maps/a.tmx
cp maps/a.tmx maps/c.tmx
head -c 200 maps/a.tmx >maps/b.tmx

exits 2 env -i "$(command -v autotile)" maps --in-place 2>errors
grep -q 'maps/b.tmx' errors
cmp maps/a.tmx maps/c.tmx
csv_rows maps/a.tmx
autotile maps/a.tmx maps/c.tmx --check
