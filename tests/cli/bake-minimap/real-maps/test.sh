# shellcheck shell=bash
# Real maps match tmxrasterizer at full size, and an area average of that when shrunk.
# shellcheck source=tests/cli/bake-minimap/pictures.sh
source "$SOURCE/tests/cli/bake-minimap/pictures.sh"
need_data
need convert tmxrasterizer
for name in tiled/{hexagonal-mini,perspective_walls,sewers}; do
    bake-minimap "$DATA/$name.tmx" --scale 1 -o ours.png
    tmxrasterizer "$DATA/$name.tmx" tiled.png 2>/dev/null
    alike ours.png tiled.png 45
done
bake-minimap "$DATA/tiled/sewers.tmx" --size 131 -o small.png
convert tiled.png -scale 131x131 average.png
alike small.png average.png 35

bake-minimap "$DATA/tmw/maps" --hide-layer Collision --size 64 --out-dir out
is "$(find out -name '*.png' | wc -l)" "$(find "$DATA/tmw/maps" -name '*.tmx' | wc -l)"
