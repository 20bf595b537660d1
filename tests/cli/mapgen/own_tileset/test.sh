# shellcheck shell=bash
# Real tilesets, with corner and mixed sets, give maps that pass the checks.
need_data
for tileset in desert.tsx wangblob.tsx; do
    for kind in island caves dungeon town maze; do
        mapgen --kind "$kind" --size 40x40 --tileset "$DATA/tiled/$tileset" | autotile | wallfix |
            pathcheck -o - | region-lint -o "$kind.tmx"
        grep -q "$tileset" "$kind.tmx"
    done
done 2>messages
exits 1 grep -E 'error|warning' messages
