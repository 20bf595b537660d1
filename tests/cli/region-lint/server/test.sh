# shellcheck shell=bash
# A server's scene with a fault of each kind, a list or folder of scripts, and a level's monsters.
mapconv town.map -o town.nav 2>/dev/null
echo '400=\scene\gate.lua' >scripts.txt
exits 1 region-lint town.scn --scripts scripts.txt --entities town_monster_110.ini

mkdir -p scripts/scene
touch scripts/scene/000401_well.lua
exits 1 region-lint town.scn --scripts scripts 2>findings
[[ $(grep -c unknown-script findings) == 2 ]]
exits 1 region-lint town.scn --scripts scripts --scripts scripts.txt 2>findings
[[ $(grep -c unknown-script findings) == 0 ]]
exits 2 region-lint town.scn --scripts nowhere

echo "-- a file that two scenes share is reported once, and names the scene where that matters"
sed 's/town.nav/field.nav/' town.scn >field.scn
sed 's/@/./' town.map | mapconv -o field.nav 2>/dev/null
exits 1 region-lint field.scn town.scn 2>findings
[[ $(grep -c region-inverted findings) == 1 ]]
grep -A1 region-out-of-bounds findings

# The level's monsters are checked in a world too, and are not passed on.
lenient=(--baseline known.json --quiet)
region-lint town.scn --world --entities town_monster_110.ini --write-baseline known.json --quiet
grep -q town_monster_110 known.json
region-lint town.scn --world --entities town_monster_110.ini "${lenient[@]}" -o passed.scene
mapconv town.scn -o plain.scene --quiet
cmp plain.scene passed.scene
