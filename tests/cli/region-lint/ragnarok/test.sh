# shellcheck shell=bash
# A small Hercules, built from the description of its files, through each kind of tool.
need python3 jq
mkdir -p maps/re conf/map db npc/re
python3 - <<'PYTHON'
import hashlib, struct, zlib
for name in ("town", "field", "cave"):
    cells = bytearray(12 * 8)
    cells[2 * 12 + 3] = 1
    packed = zlib.compress(cells)
    with open(f"maps/re/{name}.mcache", "wb") as file:
        file.write(struct.pack("<h16shhi", 1, hashlib.md5(packed).digest(), 12, 8, len(packed)))
        file.write(packed)
PYTHON
printf 'town 1\nfield\ncave\n' >db/map_index.txt
printf 'map_removed: (\n)\nmap_list: (\n"town",\n"field",\n"cave",\n//"old",\n)\n' >conf/map/maps.conf
printf 'npc_removed_list: ("npc/gone.txt")\nnpc_global_list: (\n@include "npc/all.conf"\n)\n' \
    >npc/re/scripts_main.conf
printf '"npc/warps.txt",\n"npc/gone.txt",\n' >npc/all.conf
tr '|' '\t' >npc/warps.txt <<'SCRIPT'
town,9,5,0|warp|east|1,1,field,1,1
field,9,5,0|warp|west|1,1,town,3,2
town,1,5,0|warp|down|0,0,cave,0,0
field,5,3,1,1|monster|Slime|1002,3,0,0
field,3,2,4|script|Guide|4_M_01,{
|warp("town", 3, 2);
}
SCRIPT
world=npc/re/scripts_main.conf

exits 1 region-lint --world $world --quiet
pathcheck --world $world --from town:1,1 --to field:4,1 --quiet --json | jq -c '[.. | .length? | numbers] | max'
mapedit "$world#field" -e show >/dev/null
bake-minimap $world --out-dir pictures --quiet
ls pictures/scripts_main

echo "-- a baseline outlasts moved lines"
(cd npc/re && region-lint --world scripts_main.conf --write-baseline ../../known.json --quiet)
sed -i '1i // A comment' npc/warps.txt
region-lint --world $world --baseline known.json --quiet

echo "-- an edit to a cache mends both"
cp maps/re/town.mcache before.mcache
mapconv maps/re/town.mcache -o copy.mcache
cmp before.mcache copy.mcache
echo 'open 3,2' | mapedit maps/re/town.mcache --in-place --quiet
region-lint --world $world --quiet

echo "-- a damaged map is told, warps to it are not, and the rest is checked"
cp before.mcache maps/re/town.mcache
printf 'X' | dd of=maps/re/cave.mcache bs=1 seek=4 conv=notrunc status=none
exits 2 region-lint --world $world --quiet
