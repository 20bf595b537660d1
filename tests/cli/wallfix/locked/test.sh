# shellcheck shell=bash
# A piece under an object of class locked stays as it is in a Tiled map.
need jq
mapgen --kind maze --size 16x16 --seed 1 -o maze.tmj --quiet
exits 1 wallfix maze.tmj --check >/dev/null
jq '.layers += [{type: "objectgroup", name: "locks", id: 99, objects: [{id: 999, type: "locked",
    x: 0, y: 0, width: (.width * .tileheight), height: (.height * .tileheight)}]}]' maze.tmj >locked.tmj
wallfix locked.tmj --check
