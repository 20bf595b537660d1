# shellcheck shell=bash
# An infinite map is drawn to the bounds of its content, and the sidecar finds its cells.
# shellcheck source=tests/cli/bake-minimap/pictures.sh
source "$SOURCE/tests/cli/bake-minimap/pictures.sh"
need convert jq
convert -size 8x8 xc:red xc:blue +append PNG24:art.png
map far.tmx 'width="99" height="99" infinite="1" orientation="orthogonal" tilewidth="8" tileheight="8"' <<END
$(tileset art.png 8 8)
<layer name="ground" width="99" height="99"><data encoding="csv">
<chunk x="-4" y="-2" width="2" height="2">0,0,0,1</chunk>
<chunk x="2" y="0" width="2" height="2">2,0,0,0</chunk></data></layer>
END
bake-minimap far.tmx --size 96 --sidecar --json -o far.png >report.json
is "$(size_of far.png)" 96x32
dot=$(jq -r '.cell_to_pixel | "\(.origin[0] + 2 * .per_x[0]) \(.origin[1] + 2 * .per_x[1])"' far.png.json)
is "$dot" "88 24"
is "$(colour_at far.png 88 24)" 0000ffff
is "$(colour_at far.png 0 0)" ff0000ff
is "$(jq -c '.maps[0].cells' report.json)" '[-3,-1,6,2]'
