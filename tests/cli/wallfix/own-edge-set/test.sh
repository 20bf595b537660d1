# shellcheck shell=bash
# A user's own edge set is joined and gets a collision layer, which Tiled opens.
# shellcheck source=tests/cli/autotile/maps.sh
source "$SOURCE/tests/cli/autotile/maps.sh"
need convert tiled jq
convert -size 256x16 xc:gray fence.png
{
    echo '<tileset name="farm" tilewidth="16" tileheight="16" tilecount="16" columns="16">'
    echo '<image source="fence.png" width="256" height="16"/><wangsets><wangset name="Pickets" type="edge">'
    echo '<wangcolor name="Wood" color="#ff0000" tile="-1" probability="1"/>'
    for n in {1..15}; do
        echo "<wangtile tileid=\"$n\" wangid=\"$((n & 1)),0,$((n >> 1 & 1)),0,$((n >> 2 & 1)),0,$((n >> 3)),0\"/>"
    done
    echo '</wangset></wangsets></tileset>'
} >farm.tsx
csv_map farm.tsx 16 16,16,16,0,0 0,0,16,0,0 0,0,0,16,16 >map.tmx

wallfix map.tmx --check
exits 1 wallfix map.tmx --wall-set Pickets --check --picture changes.png
[[ -s changes.png ]]
wallfix map.tmx --wall-set Pickets --no-collision -o open.tmx --quiet --allow wall-gap
csv_rows open.tmx

wallfix map.tmx --wall-set Pickets --in-place --allow wall-gap
wallfix map.tmx --wall-set Pickets --check --allow wall-gap
[[ $(mapinfo map.tmx --json | jq '.maps[0].walkable') == 9 ]]
tiled --export-map json map.tmx map.json 2>/dev/null
jq -c '[.layers[].name]' map.json

# A tile that is listed with no colour at all is the piece 00.
sed 's|</wangset>|<wangtile tileid="0" wangid="0,0,0,0,0,0,0,0"/>&|' farm.tsx >listed.tsx
csv_map listed.tsx 16 1,1,0,1 | wallfix --wall-set Pickets --no-collision -o listed.tmx --quiet
[[ $(csv_rows listed.tmx) == 3,9,0,1 ]]
