# shellcheck shell=bash
# A map can be written in pieces, as crops or as a pyramid, and they join up to the whole.
# shellcheck source=tests/cli/bake-minimap/pictures.sh
source "$SOURCE/tests/cli/bake-minimap/pictures.sh"
need convert
convert -seed 1 -size 96x48 plasma:fractal PNG24:art.png
map 'a <b>.tmx' 'width="18" height="9" orientation="orthogonal" tilewidth="32" tileheight="32"' \
    <<<"$(tileset art.png 32 48)$(layer '' 18 9 1 2 3 3 1)"
bake-minimap a*.tmx --scale 1 -o whole.png

bake-minimap a*.tmx --scale 1 --crop 0,0,18,4 -o top.png
bake-minimap a*.tmx --scale 1 --crop 0,4,18,5 -o bottom.png
convert top.png bottom.png -append joined.png
alike joined.png whole.png 99

is "$(bake-minimap a*.tmx --pyramid site --depfile site.d | wc -c)" 0
is "$(cd site && echo */*/*)" "0/0/0.png 1/0/0.png 1/1/0.png $(echo 2/{0,1,2}/{0,1}.png)"
convert \( site/2/*/0.png +append \) \( site/2/*/1.png +append \) -append -crop 576x288+0+0 joined.png
alike joined.png whole.png 99
convert whole.png -scale 25% -background none -extent 256x256 quarter.png
alike site/0/0/0.png quarter.png 45
grep -q '<title>a &lt;b&gt;</title>' site/index.html
exits 1 grep -E 'https?:' site/index.html
grep -q '^site/index.html:' site.d
grep -q art.png site.d
