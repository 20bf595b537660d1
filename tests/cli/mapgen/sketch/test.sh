# shellcheck shell=bash
# A painting with soft edges becomes a map whose moat stops walkers but not fliers.
need convert jq
convert -size 120x120 xc:'#2060c0' -fill '#50a040' -draw 'circle 60,60 60,12' \
    -fill '#2060c0' -draw 'circle 60,60 60,32' -fill '#50a040' -draw 'circle 60,60 60,48' plan.png
printf '#2060c0 = water\n#50a040 = grass\n' >colours.txt
mapgen --from-image plan.png --legend colours.txt --size 40x40 | autotile -o moat.scene
mapgen --from-image plan.png --size 40x40 | autotile -o guessed.scene
for map in moat.scene guessed.scene; do
    [[ $(pathcheck "$map" --json | jq '.maps[0].areas') == 2 ]] || fail "$map has no moat"
    exits 1 pathcheck "$map" --from 40,40 --to 40,14
    pathcheck "$map" --from 40,40 --to 40,14 --fly
done
