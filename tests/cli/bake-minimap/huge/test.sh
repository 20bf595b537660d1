# shellcheck shell=bash
# Huge pictures take little memory, and nothing breaks past pixel 32,767.
# shellcheck source=tests/cli/bake-minimap/pictures.sh
source "$SOURCE/tests/cli/bake-minimap/pictures.sh"
need convert /usr/bin/time
need_plain_build
convert -size 256x256 xc:red xc:blue +append PNG24:art.png
grid='orientation="orthogonal" tilewidth="256" tileheight="256"'
within_256_mb() {
    /usr/bin/time -f %M -o peak "$@"
    (($(<peak) < 256 * 1024)) || fail "$(<peak) kB: $*"
}

map square.tmx "width=\"120\" height=\"120\" $grid" <<<"$(tileset art.png 256 256)$(layer '' 120 120 1 2 2)"
within_256_mb bake-minimap square.tmx --scale 1 -j 2 -o square.png
is "$(size_of square.png)" 30720x30720

# Only the last tile is blue. Each picture is read back as an image layer, at its far end.
mapfile -t reds < <(yes 1 | head -255)
for shape in "256 1" "1 256"; do
    read -r width height <<<"$shape"
    map long.tmx "width=\"$width\" height=\"$height\" $grid" \
        <<<"$(tileset art.png 256 256)$(layer '' "$width" "$height" "${reds[@]}" 2)"
    within_256_mb bake-minimap long.tmx --scale 1 -j 2 -o long.png
    is "$(size_of long.png)" $((256 * width))x$((256 * height))
    map back.tmx "width=\"$width\" height=\"$height\" $grid" <<<'<imagelayer><image source="long.png"/></imagelayer>'
    bake-minimap back.tmx --scale 1 --crop $((width > 1 ? 254 : 0)),$((height > 1 ? 254 : 0)),2,2 -o end.png
    is "$(colour_at end.png 255 255)" ff0000ff
    is "$(colour_at end.png $((width > 1 ? 256 : 0)) $((height > 1 ? 256 : 0)))" 0000ffff
done
exits 2 bake-minimap long.tmx --scale 1 -o long.jpg
[[ ! -e long.jpg ]]
