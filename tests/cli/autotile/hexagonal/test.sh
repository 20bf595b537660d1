# shellcheck shell=bash
# A hexagonal map is tiled, and its composed tiles are whole hexagons: they cover what the plain
# ones did.
# shellcheck source=tests/cli/autotile/maps.sh
source "$SOURCE/tests/cli/autotile/maps.sh"
need jq compare
ground_tileset
# Each square's top left quarter goes to the hexagon's top, and so on clockwise.
across='(i % 16 - 7.5) * 3' down='(j - 7.5) * 2'
convert ground.png -fx "p{i - i % 16 + ($down + $across > 0 ? 12 : 4), $down - $across > 0 ? 12 : 4}" \
    -channel A -fx 'abs(j - 7.5) + abs(i % 16 - 7.5) / 2 < 8 ? 1 : 0' PNG32:ground.png
[[ $(convert ground.png -format '%[fx:p{16,0}.a] %[fx:p{24,8}.a]' info:) == '0 1' ]]
csv_map ground.tsx 16 1,1,1,1,1 1,1,1,1,1 1,2,3,1,1 1,1,1,1,1 1,1,1,1,1 |
    sed 's/"orthogonal"/"hexagonal" hexsidelength="8" staggeraxis="y" staggerindex="odd"/' >rough.tmx

[[ $(autotile rough.tmx -o tiled.tmx --json | jq '.maps[0].composed_tiles') -gt 0 ]]
autotile tiled.tmx --check
for map in rough tiled; do
    bake-minimap "$map.tmx" --scale 1 -o "$map.png" --quiet
    convert "$map.png" -alpha extract "$map-cover.png"
done
exits 1 cmp -s rough.png tiled.png
compare -metric AE rough-cover.png tiled-cover.png null: 2>/dev/null
