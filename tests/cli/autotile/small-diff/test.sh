# shellcheck shell=bash
# A rerun changes no byte, a small edit makes a small diff, and --check writes nothing.
# shellcheck source=tests/cli/autotile/maps.sh
source "$SOURCE/tests/cli/autotile/maps.sh"
ground_tileset
rows=()
for _ in {1..12}; do rows+=("1,1,1,1,1,1,2,2"); done
csv_map ground.tsx 16 "${rows[@]}" >map.tmx
cp map.tmx rough.tmx
exits 1 autotile map.tmx --check --picture changes.png
cmp map.tmx rough.tmx
[[ $(identify -format %m changes.png) == PNG ]]

autotile map.tmx --in-place
autotile map.tmx --seed 5 -o again.tmx
cmp map.tmx again.tmx

sed -i '11s/^1,1,1/1,1,3/' map.tmx
autotile map.tmx --in-place
exits 1 diff again.tmx map.tmx
