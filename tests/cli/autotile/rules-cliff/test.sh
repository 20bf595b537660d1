# shellcheck shell=bash
# The ways to name rules, in batches and pipes, and what is told when they do nothing.
need jq
cp -r "$SOURCE/samples/cliff" maps
exits 1 autotile --rules maps/mesa.tmx --check --picture changes.png >/dev/null
[[ -s changes.png ]]
autotile --rules maps --out-dir out --depfile deps
ls out
grep -q 'maps/rules.txt' deps
grep -q 'maps/rules/top.tmx' deps
autotile --rules maps/rules.txt out/mesa.tmx --check

echo "The cells follow: the face blocks, and the stairs lead up."
mapconv maps/mesa.tmx --format scene | autotile --rules >piped.scene
mapinfo piped.scene --diff out/mesa.tmx --quiet
pathcheck piped.scene --from 8,9 --to 5,3 2>/dev/null
exits 1 pathcheck out/mesa.tmx --from 8,9 --to 6,6 >/dev/null 2>&1

echo "An infinite map grows, with its cells, in a pipe as in a file."
cat >endless.tmx <<'END'
<map version="1.8" orientation="orthogonal" width="9" height="9" tilewidth="32" tileheight="32" infinite="1">
 <tileset firstgid="1" source="maps/cliff.tsx"/>
 <layer id="1" name="Plateau" width="9" height="9">
  <data encoding="csv"><chunk x="-2" y="-1" width="2" height="1">35,35</chunk></data>
 </layer>
 <layer id="2" name="Collision" width="9" height="9"><data encoding="csv"/></layer>
</map>
END
autotile --rules maps/rules/face.tmx endless.tmx -o grown.tmx
autotile --rules maps/rules/face.tmx endless.tmx | mapinfo - --diff grown.tmx --quiet
autotile --rules maps/rules/face.tmx grown.tmx --check

echo "Limits, and one rule map."
autotile --rules maps/mesa.tmx --area 0,9,4,1 --check
autotile --rules maps/mesa.tmx --area 8,6,1,2 -o area.tmx
exits 2 autotile --rules maps/mesa.tmx --skip-layer Shadw --check
autotile --rules maps/rules/top.tmx maps/mesa.tmx --json -o top.tmx | jq -c '.maps[0].rules[0]'

echo "The project and the config."
mkdir game
mapconv maps/mesa.tmx -o game/mesa.tmx
exits 2 autotile --rules game/mesa.tmx --check
exits 2 autotile --rules game --check
exits 2 autotile --rules lost.tmx game --check
echo '{"automappingRulesFile": "../maps/rules.txt"}' >game/game.tiled-project
printf '[autotile]\nrules = true\n' >game/tilewright.toml
autotile game --rules=false --check
autotile game --in-place
mapinfo game/mesa.tmx --diff out/mesa.tmx --quiet

echo "An input layer is missed only if no map has it."
sed 's/"Plateau"/"plateau"/' maps/mesa.tmx >maps/flat.tmx
autotile --rules maps/flat.tmx --check
autotile --rules maps/flat.tmx maps/mesa.tmx --in-place
