# shellcheck shell=bash
# Composed tiles are saved beside the map, recognised again, extended, and drawn by Tiled.
# shellcheck source=tests/cli/autotile/maps.sh
source "$SOURCE/tests/cli/autotile/maps.sh"
need tmxrasterizer compare
ground_tileset
csv_map ground.tsx 16 2,3,1,1,1,1 1,1,1,1,1,1 1,1,1,1,1,1 >map.tmx
exits 1 autotile map.tmx --missing error --check
autotile map.tmx --in-place
cp map.tmx first.tmx
autotile map.tmx --in-place
cmp map.tmx first.tmx

sed -i 's/^1,1,1,1,1,1$/1,1,1,1,3,2/' map.tmx
autotile map.tmx --in-place
csv_rows first.tmx
csv_rows map.tmx
grep -c '<tileset' map.tmx
tmxrasterizer map.tmx tiled.png 2>/dev/null
bake-minimap map.tmx --scale 1 -o ours.png --quiet
compare -metric AE tiled.png ours.png null: 2>/dev/null
