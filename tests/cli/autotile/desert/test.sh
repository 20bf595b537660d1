# shellcheck shell=bash
# Brick painted into Tiled's desert gets its transitions, and maps that were right are untouched.
# shellcheck source=tests/cli/autotile/maps.sh
source "$SOURCE/tests/cli/autotile/maps.sh"
need_data
need tiled jq
cp "$DATA"/tiled/{desert.tmx,desert.tsx,tmw_desert_spacing.png} .
autotile desert.tmx "$DATA/tiled/orthogonal-outside.tmx" "$DATA/tmw/maps" --check

tiled --export-map json desert.tmx desert.tmj 2>/dev/null
jq '.layers[0].width as $w | .layers[0] |= (del(.encoding, .compression) |
    .data = [range($w * .height) | if . == 2 * $w + 2 or . == 2 * $w + 3 then 10 else 30 end])' \
    desert.tmj >rough.tmj
autotile rough.tmj -o tiled.tmx --quiet
tiled --export-map csv tiled.tmx tiled.csv 2>/dev/null
[[ $(sed -n 2,4p tiled.csv | cut -d, -f2-5 | xargs) == '0,1,1,2 8,9,9,10 16,17,17,18' ]]
