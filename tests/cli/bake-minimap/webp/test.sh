# shellcheck shell=bash
# A WebP is lossless unless a quality is given, and a note tells of a collision layer in a picture.
# shellcheck source=tests/cli/bake-minimap/pictures.sh
source "$SOURCE/tests/cli/bake-minimap/pictures.sh"
need convert
convert -seed 1 -size 64x32 plasma:fractal -blur 0x3 PNG24:art.png
map a.tmx 'width="5" height="5" orientation="orthogonal" tilewidth="32" tileheight="32"' \
    <<<"$(tileset art.png 32 32)$(layer 'name="Ground"' 5 5 1 1 0)$(layer 'name="Collision"' 5 5 0 0 0 2)"

bake-minimap a.tmx --scale 1 -o a.png 2>said
grep -q 'note: the collision layer "Collision" is drawn' said
is "$(bake-minimap a.tmx --hide-layer collision -o other.png 2>&1)" ""
is "$(bake-minimap a.tmx --show-layer Collision -o other.png 2>&1)" ""
is "$(bake-minimap a.tmx --cells -o other.png 2>&1)" ""

bake-minimap -q a.tmx --scale 1 -o exact.webp
convert exact.webp exact.png
alike exact.png a.png 99
is "$(colour_at exact.png 80 10 | cut -c7-)" 00
bake-minimap -q a.tmx --scale 1 --format webp --quality 80 --out-dir lossy
convert lossy/a.webp lossy.png
alike lossy.png a.png 28
grep -q 'VP8 ' lossy/a.webp
bake-minimap -q a.tmx --format webp --pyramid site
[[ -f site/0/0/0.webp ]]

exits 2 bake-minimap -q a.tmx --size 16384 -o large.webp 2>said
grep -q 'at most 16383 pixels a side' said
[[ ! -e large.webp ]]

# Art may be a WebP too.
convert art.png -define webp:lossless=true art.webp
sed -i s/art.png/art.webp/ a.tmx
bake-minimap -q a.tmx --scale 1 | cmp - a.png
truncate -s -20 art.webp
exits 2 bake-minimap -q a.tmx -o other.png 2>said
grep -q 'art.webp.*cut off' said
