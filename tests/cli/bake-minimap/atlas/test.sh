# shellcheck shell=bash
# A second run of --atlas draws only the maps whose inputs changed, and gives what a first one would.
need convert jq
cp -R "$SOURCE/tests/cli/region-lint/world/maps" .
# drawn COUNT OPTION...
drawn() {
    local got
    got=$(bake-minimap maps --atlas site --size 300 --json "${@:2}" 2>/dev/null | jq .atlas.drawn)
    [[ $got == "$1" ]] || fail "line ${BASH_LINENO[0]}: $got maps were drawn, not $1"
}
drawn 4 --depfile site.d
grep -q '^site/index.html:' site.d
touch maps/*
drawn 0
sed -i 's/name="ferry"/name="barge"/' maps/harbor.tmx
drawn 1
grep -q barge site/regions.js
rm site/maps/isle-*/1/0/0.png
drawn 1
convert maps/wall.png -negate maps/wall.png
drawn 4
drawn 4 --format webp
mkdir site/maps/mine && touch site/maps/mine/notes.txt
rm maps/attic.tmx
drawn 3
rm site/maps/mine/notes.txt && rmdir site/maps/mine
bake-minimap -q maps --atlas fresh --size 300 -j 1
diff -r site fresh
grep -q 'BSD-2-clause\|Redistribution' site/viewer/leaflet-licence.txt

# Maps keep the places that a world gives them.
echo '{"maps": [{"fileName": "maps/isle.tmx", "x": -900, "y": 50},
    {"fileName": "maps/cave.tmx", "x": 100, "y": 0}]}' >sea.world
bake-minimap -q sea.world --atlas sea
[[ $(sed -n 's/<script id="index"[^>]*>\(.*\)<.script>/\1/p' sea/index.html |
    jq -c '[.maps[].box[:2]]') == '[[0,50],[1000,0]]' ]]
# isle_from_cave INPUT...
isle_from_cave() {
    bake-minimap -q "$@" --atlas sea
    sed -n 's/<script id="index"[^>]*>\(.*\)<.script>/\1/p' sea/index.html | jq -c '
        .maps | INDEX(.name) | [.isle.box[0] - .cave.box[0], .isle.box[1] - .cave.box[1]]'
}
[[ $(isle_from_cave sea.world) == '[-1000,50]' ]]
[[ $(isle_from_cave maps sea.world) == '[-1000,50]' ]]
sed 's|maps/||' sea.world >maps/sea.world
[[ $(isle_from_cave maps --depfile sea.d) == '[-1000,50]' ]]
grep -q maps/sea.world sea.d
echo '{' >maps/sea.world
bake-minimap maps --atlas sea >said 2>&1
grep -q 'laid out in rows: maps/sea.world' said
rm maps/sea.world

# The config's size is for minimaps.
printf '[bake-minimap]\nsize = 16\n' >small.toml
bake-minimap -q maps --atlas full
bake-minimap -q maps --atlas configured --config small.toml
for tile in full/maps/*/0/0/0.png; do cmp "$tile" "configured/${tile#full/}"; done
exits 1 region-lint -q maps --atlas half --scale 0.5 2>/dev/null
width() { grep -o '"size":.[0-9]*' "$1/index.html" | sed -n '1s/.*\[//p'; }
(($(width half) * 2 == $(width full)))
bake-minimap maps --atlas full --format jpeg >said 2>&1
grep -q 'made of PNG or WebP' said
[[ $(grep -c collision-layer-drawn said) == 1 ]]

mkdir home && echo mine >home/index.html
exits 2 bake-minimap -q maps --atlas home 2>said
grep -q 'not the page of an atlas' said
[[ $(cat home/*) == mine ]]

# Checking needs no art, and drawing does.
sed -i 's|</map>|<imagelayer name="Sky"><image source="sky.png"/></imagelayer>&|' maps/isle.tmx
exits 1 region-lint maps --atlas bare >said 2>&1
grep -q 'shown by its cells' said
exits 2 bake-minimap maps --atlas bare >said 2>&1
grep -q sky.png said
