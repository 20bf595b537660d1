# shellcheck shell=bash
echo "== stored tiles are fresh, and come back once wiped"
autotile keep.ldtk --check
sed '/"d": \[[0-9]*,[0-9]*\]/d' keep.ldtk >wiped.ldtk
exits 1 autotile wiped.ldtk --check >/dev/null 2>&1
autotile wiped.ldtk --in-place
cmp wiped.ldtk keep.ldtk

echo "== routes cross an edge and follow a reference"
pathcheck keep.ldtk --world --from Yard:Player --to Cellar:2,1
pathcheck keep.ldtk --start Yard --graph graph.json --quiet
grep -c '"kind":"edge"' graph.json

echo "== an edit changes one line, and leaves tiles stale"
mapedit keep.ldtk#Yard -e 'intgrid stone 5,2 layer=Walls' -o shut.ldtk
exits 1 diff keep.ldtk shut.ldtk
mapedit keep.ldtk#Yard -e 'block 5,2' -o blocked.ldtk
cmp shut.ldtk blocked.ldtk
exits 1 pathcheck shut.ldtk --world --from Yard:Player --to Hall:1,1 --quiet
exits 1 autotile shut.ldtk --check

echo "== a pipe gives what files give"
autotile shut.ldtk --in-place
mapedit keep.ldtk#Yard -e 'block 5,2' | autotile | mapconv -o piped.ldtk
cmp shut.ldtk piped.ldtk

echo "== a level as Tiled looks the same"
mapconv keep.ldtk#Yard -o yard.tmx
bake-minimap yard.tmx --scale 1 -o tiled.png
bake-minimap keep.ldtk#Yard --scale 1 -o own.png
cmp tiled.png own.png

echo "== refusals"
exits 2 mapedit keep.ldtk#Yard -e 'intgrid lava 1,1 layer=Walls' -o no.ldtk
exits 2 mapedit keep.ldtk#Yard -e 'resize 9x9' -o no.ldtk
exits 2 mapconv yard.tmx -o no.ldtk
head -c 5000 keep.ldtk >cut.ldtk
exits 2 mapconv cut.ldtk -o no.ldtk
rm tiles.png
exits 2 bake-minimap keep.ldtk#Yard -o no.png
[[ ! -e no.ldtk && ! -e no.png ]]
