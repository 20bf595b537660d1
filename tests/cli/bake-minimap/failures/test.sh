# shellcheck shell=bash
# What keeps a picture from being right is exit 2, with no file left behind.
# shellcheck source=tests/cli/bake-minimap/pictures.sh
source "$SOURCE/tests/cli/bake-minimap/pictures.sh"
need convert
map a.tmx 'width="2" height="2" orientation="orthogonal" tilewidth="8" tileheight="8"' \
    <<<"$(tileset art.png 8 8)$(layer 'name="Ground"' 2 2 1)"

# refused WORDS ARGUMENT...
refused() {
    exits 2 bake-minimap a.tmx "${@:2}" 2>error
    grep -q -- "$1" error || fail "no \"$1\" in: $(<error)"
    is "$(wc -l <error)" 1
    is "$(find . -name '*out*')" ""
}
refused art.png -o out.png
convert -size 8x8 xc:red PNG24:whole.png
head -c -20 whole.png >art.png
refused 'art.png.*cut off' -o out.png
cp whole.png art.png
[[ ! -w /dev/full ]] || refused 'No space' -o /dev/full
refused 'is an input' -o art.png
mv art.png real.png && ln -s real.png art.png
refused 'is an input' -o real.png
mv real.png art.png
refused 'only PNG, JPEG, WebP, BMP and TGA' -o out.tiff
refused 'exclude each other' --size 9 --scale 1 -o out.png
refused 'none of the map' --crop 2,0,1,1 -o out.png
refused 'outside the map' --actor 2,0 -o out.png
refused collision --overlay walk -o out.png
refused colour --background red -o out.png
refused sidecar --sidecar -o -
bake-minimap a.tmx --hide-layer Grund -o out.png | grep -q 'did you mean "Ground"'
