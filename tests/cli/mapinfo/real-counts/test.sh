# shellcheck shell=bash
# Sizes, walkable cells and connected areas of The Mana World, as NumPy and SciPy count them.
need_data
need jq
mapinfo --json "$DATA/tmw/maps" | jq -r '.maps[] | "\(.file[-9:-4]) \(.width)x\(.height) \(.walkable) \(.areas)"'
