# shellcheck shell=bash
# --picture has a row for each place, with marks only in the last of its three panels.
# shellcheck source=tests/cli/autotile/maps.sh
source "$SOURCE/tests/cli/autotile/maps.sh"
need identify jq
ground_tileset
sand=$(printf '1,%.0s' {1..56})
csv_map ground.tsx 16 "1,1,${sand}1,1" "1,2,${sand}1,1" "1,1,${sand}1,1" >one.tmx
csv_map ground.tsx 16 "1,1,${sand}1,1" "1,2,${sand}3,1" "1,1,${sand}1,1" >two.tmx
exits 1 autotile one.tmx --check --picture one.png
exits 1 autotile two.tmx --check --picture two.png --json >two.json
jq -c '.maps[0].changes' two.json
(($(identify -format %h two.png) > 2 * $(identify -format %h one.png) - 50))

# 1 if a part of the picture has the colour of the marks. The legend lies below.
marked() {
    convert one.png -alpha off -crop "$1" -fuzz 30% -fill black +opaque '#ff00c8' -format '%[fx:maxima > 0]' info:
}
[[ $(marked 66%x80%+0+0) == 0 && $(marked 100%x80%+0+0) == 1 ]]
