# shellcheck shell=bash
# Sizes, formats, backgrounds and overlays, for a map that has only cells.
# shellcheck source=tests/cli/bake-minimap/pictures.sh
source "$SOURCE/tests/cli/bake-minimap/pictures.sh"
need convert
printf 'type octile\nheight 2\nwidth 4\nmap\n.@..\n....\n' >yard.map
bake-minimap yard.map -o a.png
is "$(size_of a.png)" 512x256
[[ $(colour_at a.png 64 64) != "$(colour_at a.png 192 64)" ]]

bake-minimap --overlay walk,grid --actor 3,1 -j 3 <yard.map >b.png
bake-minimap yard.map --overlay grid --overlay walk --actor 3,1 -j 1 -o c.png
cmp b.png c.png
is "$(colour_at b.png 64 64)" "$(colour_at a.png 64 64)"
[[ $(colour_at b.png 192 64) != "$(colour_at a.png 192 64)" ]]

printf '[bake-minimap]\nscale = 0.001\nformat = "jpeg"\n' >tilewright.toml
bake-minimap yard.map --size 40 --out-dir out
is "$(identify -format '%m %wx%h' out/yard.jpg)" 'JPEG 40x20'
rm tilewright.toml

map empty.tmx 'width="1" height="1" orientation="orthogonal" tilewidth="8" tileheight="8"
    backgroundcolor="#102030"' </dev/null
for pair in none=00000000 map=102030ff '#80ff0000=ff000080'; do
    bake-minimap empty.tmx --background "${pair%=*}" -o empty.png
    is "$(colour_at empty.png 9 9)" "${pair#*=}"
done
