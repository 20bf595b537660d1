#!/usr/bin/env bash
# Draws the pictures of auto-tiling in the artist's guide, from the samples' art. It needs the tools
# on PATH, and ImageMagick.
set -euo pipefail
out=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp "$out"/../../../samples/world/art/terrain.{tsx,png} "$work"
cd "$work"

# An overlay: the paving of the transitions from stone to grass, with the grass cut away.
convert terrain.png \( +clone -crop 960x40+0+600 +repage \) \( -clone 0 -crop 80x40+640+40 +repage \) \
    -delete 0 -background none +append -channel A -fx 'g > 1.12 * r ? 0 : a' PNG32:paving.png
{
    echo '<tileset name="paving" tilewidth="80" tileheight="40" tilecount="13" columns="13">'
    echo '<image source="paving.png" width="1040" height="40"/><wangsets>'
    echo '<wangset name="Paving" type="corner"><wangcolor name="paving" color="#9a9892"/>'
    for index in {0..11}; do
        ids=$(sed -n "s/.*tileid=\"$((180 + index))\" wangid=\"\([^\"]*\)\".*/\1/p" terrain.tsx | tr 46 01)
        echo "<wangtile tileid=\"$index\" wangid=\"$ids\"/>"
    done
    echo '<wangtile tileid="12" wangid="0,1,0,1,0,1,0,1"/></wangset></wangsets></tileset>'
} >paving.tsx

# layer NAME ROW...: water, sand, grass, dirt and paving by their first letters.
layer() {
    echo "<layer name=\"$1\" width=\"8\" height=\"8\"><data encoding=\"csv\">"
    printf %s "${@:2}" | sed 's/./&,/g; s/,$//; s/w/5/g; s/s/9/g; s/g/13/g; s/d/17/g; s/p/217/g; s/\./0/g'
    echo '</data></layer>'
}

map() {
    echo '<map orientation="isometric" width="8" height="8" tilewidth="80" tileheight="40">'
    echo '<tileset firstgid="1" source="terrain.tsx"/><tileset firstgid="205" source="paving.tsx"/>'
    cat
    echo '</map>'
}

# row NAME PICTURE...: puts them side by side.
row() { convert "${@:2}" -background none -splice 12x0 +append -chop 12x0 -strip -colors 255 "$out/$1.png"; }

draw() { bake-minimap "$1.tmx" --size 400 -o "$2.png" --quiet "${@:3}"; }

ground=(gggggggg gddggggg gddggggg ggggssss gggsssss ggssswww ggsswwww ggsswwww)
layer Ground "${ground[@]}" | map >rough.tmx
autotile rough.tmx -o finished.tmx --picture preview.png --quiet
draw rough rough
draw finished finished
row rough-and-finished rough.png finished.png

{
    layer Ground "${ground[@]}"
    layer Paving ........ ....p... ....p... .pppp... ....p... ........ ........ ........
} | map >two.tmx
autotile two.tmx -o layers.tmx --quiet
draw two painted --show-layer Paving
draw layers rim --show-layer Paving
draw layers both
row overlay painted.png rim.png both.png

convert preview.png -resize 900 -strip -colors 255 "$out/preview.png"
