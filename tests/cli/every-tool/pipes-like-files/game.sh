# shellcheck shell=bash
# A small game, in several conventions.

# Tiles 0 to 15 are the corners of water over grass, 16 to 31 the pieces of a wall, 32 a marker,
# 33 a ledge and 34 a rock with a collision shape. Any tile with water on it is not walkable.
write_art() {
    convert -size 560x16 gradient:green-blue PNG32:sheet.png
    local i
    {
        echo '<tileset name="art" tilewidth="16" tileheight="16" tilecount="35" columns="35">'
        echo '<image source="sheet.png" width="560" height="16"/>'
        for i in {1..15}; do
            echo "<tile id=\"$i\"><properties><property name=\"walkable\" value=\"false\"/></properties></tile>"
        done
        echo '<tile id="33"><properties><property name="from" value="up"/></properties></tile>'
        echo '<tile id="34"><objectgroup><object x="0" y="0" width="30" height="16"/></objectgroup></tile>'
        echo '<wangsets><wangset name="ground" type="corner"><wangcolor name="grass"/><wangcolor name="water"/>'
        for i in {0..15}; do
            echo "<wangtile tileid=\"$i\" wangid=\"0,$((1 + i % 2)),0,$((1 + i / 2 % 2)),0,$((1 + i / 4 % 2)),0,$((1 + i / 8))\"/>"
        done
        echo '</wangset><wangset name="wall" type="edge"><wangcolor name="none"/><wangcolor name="wall"/>'
        echo '<properties><property name="tilewright:wall" value="true"/></properties>'
        for i in {0..15}; do
            echo "<wangtile tileid=\"$((16 + i))\" wangid=\"$((1 + i % 2)),0,$((1 + i / 2 % 2)),0,$((1 + i / 4 % 2)),0,$((1 + i / 8)),0\"/>"
        done
        echo '</wangset></wangsets></tileset>'
    } >art.tsx
}

# layer NAME USUAL RARE...: 10 by 8 tiles, of which one in twelve is a rare one.
layer() {
    local name=$1 usual=$2 i
    local -a rare=("${@:3}") tiles=()
    for i in {1..80}; do
        if ((RANDOM % 12 == 0)); then tiles+=("${rare[RANDOM % ${#rare[@]}]}"); else tiles+=("$usual"); fi
    done
    local IFS=,
    echo "<layer name=\"$name\" width=\"10\" height=\"8\"><data encoding=\"csv\">${tiles[*]}</data></layer>"
}

# write_map MARKERS: the name of its layer of markers.
write_map() {
    echo '<map orientation="orthogonal" width="10" height="8" tilewidth="16" tileheight="16">'
    echo '<tileset firstgid="1" source="art.tsx"/>'
    layer Ground 1 16 16 34
    layer Walls 0 17 35
    layer "$1" 0 33
    echo '<objectgroup name="Things">'
    echo '<object id="1" name="home" type="start" x="16" y="16" width="16" height="16"/>'
    echo '<object id="2" name="door" type="portal" x="128" y="96" width="16" height="16"><properties>'
    echo "<property name=\"dest_map\" value=\"map\"/><property name=\"dest_x\" value=\"$2\"/><property name=\"dest_y\" value=\"2\"/>"
    echo '<property name="act" value="go map,3,3 quickly"/></properties></object>'
    echo '<object id="3" type="solid" x="64" y="16" width="48" height="32"/>'
    echo '<object id="4" type="fence" x="32" y="64"><polyline points="0,0 0,48"/></object>'
    echo '</objectgroup></map>'
}

markers=(Decoration Collision Blocking Blocking Decoration Collision)
configs=(
    ''
    ''
    'collision-layer = ["Block*"]'
    'cells = [{ tiles = { where = { walkable = false } }, effect = "water" },
              { tiles = { layer = "Blocking" }, effect = "block" },
              { tiles = {}, effect = "shapes" }]
     portals = [{ objects = { class = "portal" }, map = "{dest_map}", tile = "{dest_x},{dest_y}" }]'
    'cells = [{ tiles = {}, effect = "sides", enter = "{from}" },
              { objects = { class = "solid" }, effect = "block" },
              { objects = { class = "fence" }, effect = "edge" }]
     portals = [{ objects = {}, match = { act = "go (?<m>\\w+),(?<at>\\d+,\\d+).*" }, map = "{m}", tile = "{at}" }]'
    'cells = [{ objects = { class = "solid" }, effect = "block" }, { builtin = true }]
     portals = [{ builtin = true, on-arrival = false }]'
)
export markers configs
