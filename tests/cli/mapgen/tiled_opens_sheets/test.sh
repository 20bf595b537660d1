# shellcheck shell=bash
# A folder of sheets becomes a tileset that Tiled reads with all its Wang tiles, and that mapgen can
# paint with in turn.
need tiled jq
mapgen -q --write-assets art
mapconv --assets art -o terrain.tsx 2>messages >&2
tiled --export-tileset json terrain.tsx terrain.json
jq -c '.wangsets[] | [.type, [.colors[].name], (.wangtiles | length)]' terrain.json
mapgen -q --kind town --size 30x30 --tileset terrain.tsx | autotile | wallfix -o town.tmx >messages 2>&1
tiled --export-map json town.tmx town.json
jq -c '[.orientation, .tilewidth, .tileheight]' town.json
