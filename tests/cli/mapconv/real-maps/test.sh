# shellcheck shell=bash
# Converting The Mana World to each server format keeps every cell, and every region where it can.
need_data
for format in map scn nav movingai; do
    mapconv -q "$DATA/tmw/maps" --format "$format" --out-dir "$format"
done
for map in "$DATA"/tmw/maps/*.tmx; do
    name=$(basename "$map" .tmx)
    mapinfo -q "$map" --diff "map/$name.map" --only cells,regions
    for copy in "scn/$name.scn" "nav/$name.nav" "movingai/$name.map"; do
        mapinfo -q "map/$name.map" --diff "$copy" --only cells
    done
done
cmp movingai/099-8.map "$DATA/movingai/tmw-099-8.map"
