# shellcheck shell=bash
# An easy slip costs no file, and lets no broken world pass.
mkdir -p top/game bad
cp -r "$SOURCE"/samples/world/* top/game

echo "a report's name is forgotten"
exits 2 region-lint --sarif top/game/*.tmx -q
cmp top/game/caves.tmx "$SOURCE/samples/world/caves.tmx"

echo "a mistyped layer"
printf '<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
<layer name="Blocking" width="1" height="1"><data encoding="csv">0</data></layer></map>' >bad/a.tmx
exits 2 region-lint bad/a.tmx --collision-layer Bloking

echo "a world that only a config file below asks for, after a config file that is wrong"
sed -i 's/value="village"/value="vilage"/' top/game/caves.tmx
printf '[region-lint]\nworld = true\n' >top/game/tilewright.toml
echo 'wrold = true' >bad/tilewright.toml
exits 1 region-lint top -q 2>&1 | grep -o portal-unknown-map
exits 2 region-lint bad top -q 2>&1 | grep -oE 'unknown key|portal-unknown-map'

echo "no map of a faulty world passes the gate"
exits 1 region-lint top --out-dir passed 2>/dev/null
[[ ! -e passed ]]

echo "a stream that leads to a file is appended to"
echo first >log
region-lint top/game/island.tmx --config /dev/null --sarif /dev/stderr 2>>log
head -n 2 log

echo "a scene without its cells"
mapconv top/game/caves.tmx -o server/caves.scn -q
rm server/caves.nav
exits 2 pathcheck server/caves.scn

echo "a report is named like a file that an option reads"
mapconv top/game/island.tmx -o other.tmj -q
mv other.tmj other.json
exits 2 mapinfo top/game/island.tmx --diff other.json --sarif other.json -q
