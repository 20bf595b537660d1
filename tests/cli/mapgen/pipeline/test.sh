# shellcheck shell=bash
# The whole pipeline works in an empty folder, finds no fault, and gives the same bytes twice.
for picture in island.png again.png; do
    mapgen --kind island --size 128x128 --seed 7 | autotile | wallfix | pathcheck -o - |
        region-lint -o - | bake-minimap -o "$picture"
done 2>messages
cmp island.png again.png
exits 1 grep -E 'error|warning' messages
[[ $(head -c 4 island.png | tail -c 3) == PNG ]] || fail "no PNG"
