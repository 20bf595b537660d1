# shellcheck shell=bash
# A folder of art becomes tilesets with Wang sets, which convert to JSON and back.
need jq
mapgen --write-assets art
mapconv --assets art -o out/ground.tsx
grep -q '<wangset .*type="corner"' out/ground.tsx
grep -q '<wangset .*type="edge"' out/ground-*fence.tsx
mapconv out/ground.tsx -o json/ground.tsj
[[ -f json/$(jq -r .image json/ground.tsj) ]]
mapconv json/ground.tsj -o out/again.tsx
# The grid may come before or after the properties.
diff <(grep -Ev '<image|<grid' out/ground.tsx) <(grep -Ev '<image|<grid' out/again.tsx)
diff <(grep '<grid' out/ground.tsx) <(grep '<grid' out/again.tsx)
exits 2 mapconv out/ground.tsx -o ground.tmx
exits 2 mapconv out/ground.tsx -o other.tsx --format tmx
exits 2 mapconv --assets art --out-dir folder 2>message
grep -q -- '-o NAME.tsx' message

# The art's 2x2 cells to a tile reach a map through the tileset, unless the map has its own say.
cells_per_tile() { mapinfo --json "$1" | jq '.maps[0].cells_per_tile'; }
paint() {
    echo '<map version="1.8" orientation="orthogonal" width="2" height="1" tilewidth="32" tileheight="32">'
    echo "$1"'<tileset firstgid="1" source="ground.tsx"/>'"${2:-}"
    echo '<layer id="1" name="Ground" width="2" height="1"><data encoding="csv">1,1</data></layer></map>'
}
own='<properties><property name="tilewright:cells-per-tile" type="int" value="1"/></properties>'
paint '' >out/2.tmx
paint "$own" >out/1.tmx
for count in 1 2; do
    [[ $(cells_per_tile "out/$count.tmx") == "$count" ]]
    mapconv "out/$count.tmx" -o out/copy.tmx
    cmp "out/$count.tmx" out/copy.tmx
    mapconv "out/$count.tmx" -o out/copy.tmj
    [[ $(cells_per_tile out/copy.tmj) == "$count" ]]
done
sed '/cells-per-tile/s/value="2"/value="3"/' out/ground.tsx >out/finer.tsx
paint '' '<tileset firstgid="1000" source="finer.tsx"/>' >out/mixed.tmx
exits 2 mapinfo out/mixed.tmx 2>message
grep -q 'give the map that property' message
mapgen --tileset out/ground.tsx --size 16x16 -o out/made.tmx
[[ $(cells_per_tile out/made.tmx) == 2 ]]
