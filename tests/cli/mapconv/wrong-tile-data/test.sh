# shellcheck shell=bash
# Tile data of the wrong type is an error, and not an empty layer.
map() {
    echo "{\"type\":\"map\",\"orientation\":\"orthogonal\",\"width\":2,\"height\":1,\"tilewidth\":8,
\"tileheight\":8,\"infinite\":$1,\"layers\":[{\"type\":\"tilelayer\",\"width\":2,\"height\":1,$2}]}" >a.tmj
}
for data in '["0","0"]' '[[0,0]]' '[{"gid":0}]' '{"0":0}' null true '""' '[]'; do
    map false "\"data\":$data"
    exits 2 mapconv a.tmj -o a.tmx 2>&1 | grep -q "a.tmj:2: error: the layer's data"
done
for chunks in 7 '{}' '[{"x":0,"y":0,"width":2,"height":1,"data":["0","0"]}]'; do
    map true "\"chunks\":$chunks"
    exits 2 mapconv a.tmj -o a.tmx 2>/dev/null
done
map true '"chunks":[]'
mapconv a.tmj -o a.tmx
map false '"data":[0,0]'
mapconv a.tmj -o a.tmx
