# shellcheck shell=bash
# What is painted and built in a Tiled map is there when it is read again, and needs no repair.
need jq
mapgen --kind island --size 32x32 --seed 5 | autotile | wallfix -o isle.tmx
cat >yard.txt <<'END'
remove buildings in 0,0,28,28
unwall 0,0,24,24
paint grass 0,0,24,24
open 0,0,24,24
paint water 4,4,4,4
paint stone line 2,12 20,12
wall outline 2,2,20,20 style=fence
add building tree_oak 14,16
add patrol 10,10 14,10 name=round
add npc 10,10 name="老 <Tom>" patrol=round
add portal 16,6,2,1 to=crypt:5,7 script=9
save yard.scene
END
mapedit isle.tmx --script yard.txt --in-place
mapinfo isle.tmx --diff yard.scene
wallfix --check isle.tmx
[[ $(mapinfo --json isle.tmx --cell 5,5 | jq -c '.maps[0].cell | [.walkable, .flyable]') == '[false,true]' ]]
mapedit isle.tmx -e 'paint grass 4,4,4,4' | mapinfo --json --cell 5,5 | jq -e '.maps[0].cell.walkable'
