# shellcheck shell=bash
# Tilesets from before Tiled 1.5 are tiled from their <terraintypes>.
# shellcheck source=tests/cli/autotile/maps.sh
source "$SOURCE/tests/cli/autotile/maps.sh"
ground_tileset
cat >old.tsx <<EOF
<tileset name="old" tilewidth="16" tileheight="16">
 <image source="ground.png"/>
 <terraintypes><terrain name="Sand" tile="0"/><terrain name="Grass" tile="1"/></terraintypes>
 <tile id="0" terrain="0,0,0,0"/><tile id="1" terrain="1,1,1,1"/><tile id="7" terrain="1,0,1,0"/>
</tileset>
EOF
csv_map old.tsx 16 2,1,1 | autotile --missing error -o out.tmx
[[ $(csv_rows out.tmx) == 2,8,1 ]]
