# shellcheck shell=bash
# Each sample sheet becomes a tileset that Tiled opens, with all the shapes of its terrains.
need_data
need jq tiled
import() {
    mapconv "$DATA/sheets/$1.png" --tile 16x16 --layout "$2" -o "$1.tsx" --json >made.json
    tiled --export-tileset json "$1.tsx" tiled.json 2>/dev/null
    echo "$1: $(jq -c '[.wangsets[] | [.type, ([.wangtiles[].wangid] | unique | length)]]' tiled.json)"
    mapinfo "$1.tsx" --json | jq -e '[.tilesets[].sets[].pairs[].missing[]] == []' >/dev/null
}
import godot3_2x2 corners
import godot3_3x3_16_tiles sides
import godot3_3x3_minimal blob-godot
import mini five
import miniout blob-godot
import simple_9_and_4 nine-four
import simple_9_and_9 nine-nine
import tilesetter_blob blob-tilesetter
import tilesetter_wang nine-four
import tilesetter_wang_3_terrain nine-four
cp "$DATA/sheets/mini.png" .
exits 2 mapconv mini.png --tile 16x16 --layout blob-godot -o wrong.tsx
[[ ! -e wrong.tsx ]]
