# shellcheck shell=bash
# An infinite map is tiled across its chunks, left of and above the origin too.
# shellcheck source=tests/cli/autotile/maps.sh
source "$SOURCE/tests/cli/autotile/maps.sh"
need jq tmxrasterizer
ground_tileset
chunk() {
    echo "<chunk x=\"$1\" y=\"-16\" width=\"16\" height=\"16\">"
    for i in {0..255}; do printf '%s,' $((i == $2 ? 2 : 1)); done | sed 's/,$//'
    echo '</chunk>'
}
cat >map.tmx <<EOF
<map version="1.8" orientation="orthogonal" width="16" height="16" tilewidth="16" tileheight="16" infinite="1">
 <tileset firstgid="1" source="ground.tsx"/>
 <layer id="1" name="Ground" width="16" height="16"><data encoding="csv">$(chunk -16 95)$(chunk 0 -1)</data></layer>
</map>
EOF
[[ $(autotile map.tmx --in-place --json | jq '.maps[0].changed_tiles') == 8 ]]
autotile map.tmx --check
tmxrasterizer map.tmx map.png 2>/dev/null
[[ $(convert map.png -fill black +opaque '#28aa32' -trim -format %wx%h info:) == 32x32 ]]
