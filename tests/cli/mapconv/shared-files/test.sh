# shellcheck shell=bash
# Scenes that share files come back byte for byte, and their .nav is no map of its own.
need jq
mkdir game
printf '\x02\x00\x01\x00\x00\x00\x00\x00\x01\x00\x00\x00' >game/Town.NAV
printf '[info]\r\nmonstercount=1\r\n[monster0]\r\nname=\xd2\xb0\xc0\xc7\r\npos_x=0.25\r\npos_z=0' >game/monsters.ini
for scene in day night '夜 2'; do
    printf '[System]\nnavmapname=town.nav\nmonsterfile=monsters.ini\n' >"game/$scene.scn"
done
mapconv -q game --out-dir copy
diff -r game copy
[[ $(mapinfo --json game --cell 0,0 | jq -c '[.maps[].cell.entities[0].name]') == '["野狼","野狼","野狼"]' ]]
exits 2 mapconv game/day.scn --format scn

# A repair of a shared file is written once in place, and to a copy under another name.
sed -i 's/monstercount=1/monstercount=7/' game/monsters.ini
region-lint -q game/day.scn --fix -o game/dusk.scn
cmp game/dusk_monster.ini copy/monsters.ini
grep -q 'monstercount=7' game/monsters.ini
region-lint -q game --fix --in-place
cmp game/monsters.ini copy/monsters.ini
