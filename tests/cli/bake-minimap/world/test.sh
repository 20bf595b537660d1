# shellcheck shell=bash
# The maps of a world are drawn in their places, just as if they were one map.
# shellcheck source=tests/cli/bake-minimap/pictures.sh
source "$SOURCE/tests/cli/bake-minimap/pictures.sh"
need convert jq
convert -seed 1 -size 48x24 plasma:fractal PNG24:art.png
# strip FILE WIDTH HEIGHT: its tiles are taller than its grid.
strip() {
    map "$1" "width=\"$2\" height=\"$3\" orientation=\"orthogonal\" tilewidth=\"16\" tileheight=\"16\"" \
        <<<"$(tileset art.png 16 24)$(layer 'name="Ground"' "$2" "$3" 1 2 3)"
}
strip joined.tmx 21 7
strip west.tmx 9 4
strip east.tmx 12 4
strip south.tmx 21 3
at() { echo "{\"fileName\": \"$1.tmx\", \"x\": $2, \"y\": $3}"; }
echo "{\"maps\": [$(at west -144 -64), $(at east 0 -64), $(at south -144 0)]}" >land.world

bake-minimap land.world --scale 1 -o got.png --depfile got.d
bake-minimap joined.tmx --scale 1 -o want.png
cmp got.png want.png
bake-minimap land.world --scale 1 -j 3 | cmp - want.png
grep -q '^got.png:.* land.world' <(tr -d '\\\n' <got.d)
grep -q south.tmx got.d

# Where an edge falls within a pixel, no seam shows.
bake-minimap land.world --size 101 -o got.png
bake-minimap joined.tmx --size 101 -o want.png
alike got.png want.png 35
is "$(convert got.png -format '%[opaque]' info: | tr T t)" true
sed -i 's/<map /&backgroundcolor="#ff00ff" /' ./*.tmx
bake-minimap land.world --size 101 --background map -o got.png
alike got.png want.png 35

bake-minimap land.world --pyramid site
bake-minimap joined.tmx --pyramid joined
cmp site/1/1/0.png joined/1/1/0.png
alike site/0/0/0.png joined/0/0/0.png 45
[[ -f site/west/0/0/0.png ]]

# A gap is transparent, or has the background. The sidecar places the cells of each map.
echo "{\"maps\": [$(at west 0 0), $(at east 160 32)]}" >gap.world
bake-minimap gap.world --scale 1 --sidecar -o gap.png
is "$(size_of gap.png) $(colour_at gap.png 150 40)" "352x96 00000000"
is "$(jq -c '.maps[1] | [.map, .cell_to_pixel.origin]' gap.png.json)" '["east",[168,40]]'
bake-minimap gap.world --scale 1 --background '#102030' -o gap.png
is "$(colour_at gap.png 150 40)" 102030ff

bake-minimap land.world --out-dir apart
is "$(echo apart/*)" "apart/east.png apart/south.png apart/west.png"
exits 2 bake-minimap land.world --crop 0,0,2,2 -o out.png 2>/dev/null
exits 2 bake-minimap west.tmx east.tmx -o out.png 2>/dev/null
rm east.tmx
exits 2 bake-minimap land.world -o out.png 2>error
grep -q east.tmx error
[[ ! -e out.png ]]
