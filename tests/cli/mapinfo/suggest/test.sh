# shellcheck shell=bash
# The suggestion finds doors, landings and walls by the evidence, in games whose names give no hint.
need jq

property() { printf '<property name="%s" value="%s"/>' "$1" "$2"; }

# door DIALECT TARGET X Y: a door's attributes and properties, for a landing at that tile.
door() {
    case $1 in
    tiles) echo "type=\"k\"><properties>$(property w "$2")$(property ax "$3")$(property ay "$4")" ;;
    pixels) echo "type=\"k\"><properties>$(property w "../maps/$2.lua")$(property p "$(($3 * 16 + 8)),$(($4 * 16))")" ;;
    script) echo "type=\"k\"><properties>$(property l1 'say hello')$(property l2 "hop $2,$3,$4,fast")" ;;
    anchor) echo "type=\"k\"><properties>$(property w "$2.tmx#spot$3")" ;;
    place) echo "name=\"${2^^}\"><properties>$(property q "spot$3")" ;;
    class) echo "name=\"k\" type=\"$2\"><properties>$(property ax "$3")$(property ay "$4")" ;;
    title) echo "type=\"k\"><properties>$(property w "The $2's yard")$(property q "spot$3")" ;;
    esac
}

# layer NAME ROWS: 12 by 8 tiles, of which those rows are full.
layer() {
    local y tiles=()
    for y in {0..7}; do
        for _ in {1..12}; do if [[ $2 == *$y* ]]; then tiles+=(1); else tiles+=(0); fi; done
    done
    local IFS=,
    echo "<layer name=\"$1\" width=\"12\" height=\"8\"><data encoding=\"csv\">${tiles[*]}</data></layer>"
}

# Six maps in a ring, each with a door to the left and one to the right.
names=(ash birch cedar elm fir oak)
write_game() {
    local i
    mkdir -p "$1/rules"
    for i in {0..5}; do
        cat >"$1/${names[i]}.tmx" <<MAP
<map orientation="orthogonal" width="12" height="8" tilewidth="16" tileheight="16">
<properties>$(property caption "The ${names[i]}'s yard")</properties>
<tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="1" columns="1"><image source="t.png" width="16" height="16"/></tileset>
$(layer Lower 01234567)$(layer 'Q &quot;7&quot;' 01267)$(layer Collision 45)
<objectgroup name="A">
<object id="1" x="0" y="64" width="16" height="16" $(door "$1" "${names[(i + 5) % 6]}" 10 4)</properties></object>
<object id="2" x="176" y="64" width="16" height="16" $(door "$1" "${names[(i + 1) % 6]}" 1 4)</properties></object>
</objectgroup><objectgroup name="B">
<object id="3" name="spot1" x="24" y="72"/><object id="4" name="spot10" x="168" y="72"/>
<object id="5" x="64" y="48"><properties>$(property music "${names[(i + 2) % 6]}")</properties></object>
</objectgroup></map>
MAP
    done
    sed 's/"Lower"/"input_a"/; s/"Collision"/"output_a"/' "$1/ash.tmx" >"$1/rules/rule.tmx"
    echo 'Permission is granted' >"$1/LICENSE.map"
}

for dialect in tiles pixels script anchor place class title; do
    write_game $dialect
    mapinfo $dialect --suggest-config >$dialect/tilewright.toml
    said=$(region-lint --world $dialect --json | jq -c '[.checked.maps, .checked.landings, [.findings[] | select(.severity == "error") | .rule]]') ||
        fail "$dialect: $(cat $dialect/tilewright.toml)"
    [[ $said == '[6,12,[]]' ]] || fail "$dialect: $said: $(cat $dialect/tilewright.toml)"
    # Players stand on the layer that is called Collision, and keep off the other.
    [[ $(mapinfo $dialect/ash.tmx --json | jq '.maps[0].walkable') == 36 ]] || fail "$(cat $dialect/tilewright.toml)"
done
grep -q '12 of 12 name a map' tiles/tilewright.toml
grep -q 'hide-layer = \["Q \\"7\\""\]' tiles/tilewright.toml
mapinfo tiles/ash.tmx --cell 3,1 | grep -q 'tile 0 of "t" on layer "Q "7"" blocks it, by \[\[cells\]\] at tiles/tilewright.toml:'
mapinfo tiles/ash.tmx --cell 3,3 | grep -q 'nothing blocks it'

# Where the maps have no doors, it says so.
sed -i '/<object id="[12]"/d' tiles/*.tmx
mapinfo tiles --suggest-config >said.toml
grep -q 'No doors are in the maps' said.toml
# But it does not say so of doors whose targets only fit no file.
rm script/tilewright.toml
sed -i 's/type="k"/type="door"/; s/"l2" value="hop [a-z]*/"destination" value="Elsewhere/' script/*.tmx
mapinfo script --suggest-config >said.toml
grep -q 'The doors cannot be told. 12 objects' said.toml

# Words keep the game's spelling, and a map's export is not a second map.
write_game tiles
sed -i 's/name="a\([xy]\)"/name="goal\U\1"/g' tiles/*.tmx
mapconv tiles/ash.tmx -o tiles/ash.json
rm tiles/tilewright.toml
mapinfo tiles --suggest-config >said.toml
grep -qF 'tile = "{goalX},{goalY}"' said.toml
grep -qF '"**/ash.json"' said.toml

# A collision layer is believed though some landings lie on it, as where doors stand in walls.
rm tiles/ash.json
sed -i 's/Q &quot;7&quot;/Solid/; s/name="Collision"/name="Decor"/' tiles/*.tmx
sed -i 's/name="goalY" value="4"/name="goalY" value="2"/' tiles/{ash,cedar,fir}.tmx
mapinfo tiles --suggest-config >said.toml
grep -qF 'tiles = { layer = "Solid" }' said.toml
