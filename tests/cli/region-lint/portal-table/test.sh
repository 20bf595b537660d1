# shellcheck shell=bash
# Doors that are rows of a table, on maps of several formats.
field() {
    echo "<map orientation='orthogonal' width='6' height='4' tilewidth='8' tileheight='8'>"
    echo "<objectgroup name='collision'><object id='1' x='0' y='0' width='8' height='8'/></objectgroup>"
    echo "<objectgroup><object id='2' name='well' x='20' y='20'/></objectgroup></map>"
}
mkdir maps
field >maps/town.tmx
field | mapconv --format map -o maps/cave.map 2>/dev/null
printf '[world]\nportal-table = "doors.csv"\n' >tilewright.toml
header=map,x,y,to_map,to_x,to_y,to_place,name,file,line
table() { printf '%s\n' "$header" "$@" >doors.csv; }
portals() { mapinfo --json "$@" | grep -o '"regions":[0-9]*' | cut -d: -f2; }

table 'town,5,1,cave,1,1' 'cave,5,3,town,,,well,"up, and out"'
region-lint --world maps --start town
pathcheck --world maps --from cave:1,1 --to town:0,3
mapconv maps/town.tmx -o town.scene --depfile town.d
grep -q doors.csv town.d

echo "== once in a pipe and in an export, and never in the map's own file"
[[ $(mapconv maps/town.tmx | mapconv | portals) == 1 ]]
for file in maps/town.tmx maps/cave.map; do
    cp -R maps before
    mapconv "$file" --in-place
    diff -r maps before
    rm -r before
done
mapconv maps/town.tmx -o out/town.tmj
mapconv maps/town.tmx -o out/town.map 2>/dev/null
[[ $(portals out/town.map) == 1 ]]
: >empty.toml
[[ $(portals --config empty.toml out/town.map) == 1 ]]
[[ $(portals --config empty.toml out/town.tmj) == 0 ]]

echo "== findings point at the row, or where it says"
table 'town,5,1,cave,0,0' 'cave,5,3,town,,,wel,up,db/doors.sql,40' 'twon,1,1,cave,1,1'
exits 1 region-lint --world maps

echo "== as a spreadsheet saves it, and as JSON"
printf '\xef\xbb\xbfMap;X;Y;To Map;To X;To Y\r\n;;;;;\r\n"town";5.0;1;cave;0;0\r\n' >doors.csv
exits 1 region-lint --world maps
printf '[\n{"map": "town", "x": 5, "y": "1", "to_map": "cave", "to_x": 0, "to_y": 0}]' >doors.csv
exits 1 region-lint --world maps

echo "== faulty rows"
for row in 'town,5,1' 'town,5,one,cave,1,1' 'town,5,1,cave,1' 'town,5,1,cave,1,1,well' '"town,5'; do
    table "$row"
    exits 2 region-lint maps/town.tmx
done
rm doors.csv
exits 2 region-lint maps/town.tmx

echo "== a wide door may end in the wall, but not lie wholly in it"
table 'town,0,0,cave,1,1' 'town,1,0,cave,1,1'
region-lint maps/town.tmx
table 'town,0,0,cave,1,1' 'town,1,0,cave,2,2'
exits 1 region-lint maps/town.tmx
