# shellcheck shell=bash
# A generated map keeps its content in Tiled's formats, even when Tiled saves it again.
need tiled
mapgen --kind town --size 24x24 --seed 3 | autotile | wallfix -o town.scene

for map in town.tmx town.tmj; do
    mapconv town.scene -o "out/$map"
    mapinfo town.scene --diff "out/$map"
    # Tiled 1.8 loses the pictures of a JSON map that is named by a relative path.
    tiled --export-map tmx "$PWD/out/$map" out/resaved.tmx
    mapinfo town.scene --diff out/resaved.tmx
done

# So does a server's map, which has cells and no tiles.
mapconv town.scene -o town.map
mapconv town.map -o out/cells.tmx
tiled --export-map tmx out/cells.tmx out/resaved.tmx
mapinfo town.map --diff out/resaved.tmx
