#!/usr/bin/env bash
# Draws the manual's pictures into this folder, from the built-in art and the samples.
# It needs the tools on PATH, ImageMagick, the DejaVu fonts, Graphviz and Chromium.
set -euo pipefail
out=$(cd "$(dirname "$0")" && pwd)
samples=$out/../../samples
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
dark='#1e2026'

# keep NAME FILE [OPTION...]: saves a picture with a palette, which makes it small.
keep() { convert "$2" "${@:3}" -background "$dark" -alpha remove +dither -colors 128 -strip "PNG8:$out/$1.png"; }

# panels NAME COLUMNS CAPTION...: puts the pictures CAPTION.png together, each above its caption.
panels() {
    local captions=("${@:3}")
    montage -font DejaVu-Sans -pointsize 14 -fill white -background "$dark" -label %t \
        "${captions[@]/%/.png}" -tile "$2x" -geometry +6+6 panels.png
    keep "$1" panels.png
}

# draw MAP CAPTION [OPTION...]
draw() { bake-minimap "$1" -o "$2.png" --quiet "${@:3}"; }

# Small maps are written as rows of letters: water, sand, grass, dirt, paving and fence.
mapgen --write-assets art --quiet
mapconv --assets art -o terrain.tsx --quiet

layer() {
    echo "<layer name=\"$1\" width=\"8\" height=\"8\"><data encoding=\"csv\">"
    printf %s "${@:2}" |
        sed 's/./&,/g; s/,$//; s/w/5/g; s/s/9/g; s/g/13/g; s/d/17/g; s/p/217/g; s/f/301/g; s/\./0/g'
    echo '</data></layer>'
}

map() {
    echo '<map orientation="isometric" width="8" height="8" tilewidth="80" tileheight="40">'
    echo '<tileset firstgid="1" source="terrain.tsx"/><tileset firstgid="205" source="paving.tsx"/>'
    echo '<tileset firstgid="301" source="terrain-fence.tsx"/>'
    cat
    echo '</map>'
}

# Paving that fades to nothing: the transitions from stone to grass, with the grass cut away.
convert "$samples/world/art/terrain.png" \( +clone -crop 960x40+0+600 +repage \) \
    \( -clone 0 -crop 80x40+640+40 +repage \) \
    -delete 0 -background none +append -channel A -fx 'g > 1.12 * r ? 0 : a' PNG32:paving.png
{
    echo '<tileset name="paving" tilewidth="80" tileheight="40" tilecount="13" columns="13">'
    echo '<image source="paving.png" width="1040" height="40"/><wangsets>'
    echo '<wangset name="Paving" type="corner"><wangcolor name="paving" color="#9a9892"/>'
    for index in {0..11}; do
        ids=$(sed -n "s/.*tileid=\"$((180 + index))\" wangid=\"\([^\"]*\)\".*/\1/p" \
            "$samples/world/art/terrain.tsx" | tr 46 01)
        echo "<wangtile tileid=\"$index\" wangid=\"$ids\"/>"
    done
    echo '<wangtile tileid="12" wangid="0,1,0,1,0,1,0,1"/></wangset></wangsets></tileset>'
} >paving.tsx

# autotile

ground=(gggggggg gddggggg gddggggg ggggssss gggsssss ggssswww ggsswwww ggsswwww)
layer Ground "${ground[@]}" | map >rough.tmx
autotile rough.tmx -o finished.tmx --picture preview.png --quiet
keep preview preview.png -resize 900
draw rough.tmx 'as painted' --size 400
draw finished.tmx 'after autotile' --size 400
panels rough-and-finished 2 'as painted' 'after autotile'

{
    layer Ground "${ground[@]}"
    layer Paving ........ ....p... ....p... .pppp... ....p... ........ ........ ........
} | map >two.tmx
autotile two.tmx -o layers.tmx --quiet
draw two.tmx 'the upper layer as painted' --size 300 --show-layer Paving
draw layers.tmx 'after autotile' --size 300 --show-layer Paving
draw layers.tmx 'over the ground' --size 300
panels overlay 3 'the upper layer as painted' 'after autotile' 'over the ground'

patch=(........ ........ ..xxx... ..xxx... ..xxx... ........ ........ ........)
for pair in 'grass sand' 'sand grass'; do
    read -r inner outer <<<"$pair"
    layer Ground "$(printf %s "${patch[@]}" | tr x. "${inner:0:1}${outer:0:1}")" | map >patch.tmx
    draw patch.tmx "$inner on $outer, as painted" --size 320
    autotile patch.tmx --quiet | draw - "$inner on $outer, after autotile" --size 320
done
panels priority 2 {'grass on sand','sand on grass'}', '{'as painted','after autotile'}

layer Ground ddddgggg ddddgggg ddddgggg ddddgggg sssswwww sssswwww sssswwww sssswwww | map >four.tmx
draw four.tmx 'as painted' --size 400
autotile four.tmx --quiet | draw - 'after autotile' --size 400
panels junction 2 'as painted' 'after autotile'

mapconv "$out/../guides/sheet.png" --tile 32x32 --layout nine-four -o ground.tsx --quiet \
    --terrain Sand --terrain Grass --terrain Water
mapinfo ground.tsx --picture chart.png >/dev/null
keep sheet-chart chart.png

# That sheet has no transitions between grass (tile 19) and water (tile 12).
{
    echo '<map orientation="orthogonal" width="8" height="8" tilewidth="32" tileheight="32">'
    echo '<tileset firstgid="1" source="ground.tsx"/>'
    layer Ground wwwwwwww wwwwwwww wwwwwggg wwwggggg wwwggggg wwgggggg wwgggggg wwgggggg |
        sed '/^[0-9]/ {s/13/19/g; s/5/12/g}'
    echo '</map>'
} >shore.tmx
draw shore.tmx 'as painted' --scale 1
for way in compose bridge; do autotile shore.tmx --missing $way --quiet | draw - $way --scale 1; done
panels missing 3 'as painted' compose bridge

draw "$samples/cliff/mesa.tmx" 'as painted' --size 440
autotile --rules "$samples/cliff/mesa.tmx" --quiet | draw - 'after the rules' --size 440
panels cliff 2 'as painted' 'after the rules'


# Asset folders

cp art/element/base/DB004.png art/element/transition/DB00{4-DB003,3-DB004}.png .
panels asset-sheets 3 DB004 DB004-DB003 DB003-DB004

# wallfix

{
    layer Ground "$(printf 'g%.0s' {1..64})"
    layer Walls ........ .ffffff. .f..f.f. .f..f.f. .ffff.f. .f....f. .ff.fff. ........
} | map >fence.tmx
draw fence.tmx 'as painted' --size 440
wallfix fence.tmx --quiet | draw - 'after wallfix' --size 440
panels walls 2 'as painted' 'after wallfix'

cp art/build/fence/*.png .
panels wall-pieces 8 {00..15}

# A yard on a lawn, for the pictures that explain cells, regions and findings.

layer Ground "$(printf 'g%.0s' {1..64})" | map | autotile --quiet -o lawn.scene
mapedit lawn.scene -o yard.scene --quiet -e 'paint water 12,0,4,4' -e 'wall outline 2,6,8,8 style=fence' \
    -e 'unwall 8,8' -e 'add start 13,13 name=start' -e 'add portal 4,8,2,2 name=cellar to=cellar:3,3'
draw yard.scene 'tiles' --size 440
draw yard.scene 'cells and regions' --size 440 --overlay walk,grid,regions --no-legend
panels tiles-and-cells 2 'tiles' 'cells and regions'

mapedit yard.scene -o closed.scene --quiet -e 'wall 8,8 style=fence' -e 'move cellar 6,10'
mapinfo closed.scene --diff yard.scene --picture diff.png >/dev/null || true
keep diff diff.png -resize 900
pathcheck closed.scene --from start --to cellar --picture cut.png --picture-size 640 --quiet 2>/dev/null || true
keep no-route cut.png
mapedit yard.scene -o faulty.scene --quiet -e 'add spawn 14,0,2,2 name=wolves' \
    -e 'add portal 2,12,2,2 name=well to=well:1,1'
region-lint faulty.scene --picture findings.png 2>/dev/null || true
keep findings findings.png -resize '800>'

# mapgen

kinds=(island caves dungeon town maze)
for kind in "${kinds[@]}"; do
    mapgen --kind "$kind" --size 40x40 --seed 7 | autotile | wallfix --quiet -o "$kind.scene"
    draw "$kind.scene" "$kind" --size 300
done
panels kinds 3 "${kinds[@]}"

convert -size 32x32 xc:blue +antialias -fill yellow -draw 'circle 16,16 16,2' \
    -fill '#30b030' -draw 'circle 16,15 16,5' -fill '#004800' -draw 'circle 11,11 11,8' \
    -fill '#8b5a2b' -draw 'rectangle 16,12 17,28' -fill '#800000' -draw 'rectangle 20,11 22,13' \
    -fill red -draw 'point 16,16' sketch.png
mapgen --from-image sketch.png | autotile | wallfix | draw - 'the map' --size 600
convert sketch.png -scale 800% 'the sketch.png'
panels sketch 2 'the sketch' 'the map'

# bake-minimap

draw island.scene 'art' --size 440
draw island.scene 'cells' --size 440 --cells
panels cells 2 art cells

mapedit yard.scene -o hill.scene --quiet -e 'height 1 2,0,8,5' -e 'height 2 4,0,4,3'
for overlay in walk height regions grid,coords; do draw hill.scene $overlay --size 440 --overlay $overlay; done
panels overlays 2 walk height regions grid,coords

mapedit lawn.scene -o house.scene --quiet -e 'add building house_cottage 11,11'
draw house.scene behind --size 300 --crop 2,2,12,12 --overhang keep --actor 3,9
draw house.scene 'in front' --size 300 --crop 2,2,12,12 --overhang keep --actor 12,9
draw house.scene inside --size 300 --crop 2,2,12,12 --overhang keep --actor 8,8
panels actors 3 behind 'in front' inside

# The sample world

autotile "$samples/world" --out-dir world --quiet
wallfix world --in-place --quiet
pathcheck world/village.tmx --from 'to caves' --to 'spawn 1' --picture route.png --picture-size 720 --quiet \
    >/dev/null
keep route route.png
region-lint world --start village --graph world.dot --quiet
dot -Tpng -Gdpi=72 world.dot -o graph.png
keep graph graph.png
scenesim world/village.tmx --players 300 --seconds 20 --crowd 41,41 --crowd-share 0.3 \
    --heat-map heat.png >/dev/null
keep heat-map heat.png -resize '720>'
bake-minimap world --atlas site --quiet
chromium --headless --no-sandbox --window-size=900,660 --virtual-time-budget=5000 \
    --screenshot=atlas.png "file://$work/site/index.html" >/dev/null 2>&1
keep atlas atlas.png

# mapedit: the script on its page.

awk '/^```/ { inside = ($0 == "```sh"); next } inside' "$out/../tools/mapedit.md" |
    sed '/samples/d' | bash -e >/dev/null
keep yard yard.png -resize 520
