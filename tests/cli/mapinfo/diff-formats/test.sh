# shellcheck shell=bash
# One map is the same in every format that can hold it, and one changed cell is found in each.
need jq
mapgen --kind town --size 32x32 --seed 2 | autotile | wallfix -o town.scene
mapconv town.scene -o town.tmx
mapconv town.tmx -o town.tmj
mapconv -q town.tmj -o town.map
mapconv town.map -o cells.tmx
mapinfo town.scene --diff town.tmx
mapinfo town.tmj --diff town.scene
mapinfo town.map --diff cells.tmx
mapinfo town.map --diff town.scene --only cells,regions
exits 1 mapinfo town.map --diff town.scene

mapedit town.scene -e 'height 77 5,6' -o changed.scene
for other in town.scene town.tmx town.tmj town.map; do
    exits 1 mapinfo --json changed.scene --diff "$other" --only cells >report.json
    [[ $(jq -c '[.maps[0].differences[].cell]' report.json) == '[[5,6]]' ]]
done

# Both maps get the art of --assets.
need mogrify
mapgen --write-assets art
find art/element/base -name '*.png' -exec mogrify -channel RGB -negate {} +
mapinfo town.scene --diff town.scene --assets art --quiet
