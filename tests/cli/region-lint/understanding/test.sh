# shellcheck shell=bash
# No gate passes in silence what it did not check, and one cause is said once.
need jq
mkdir maps
for pair in inn:town town:inn mine:town; do
    cat >"maps/${pair%:*}.tmx" <<MAP
<map orientation="orthogonal" width="3" height="1" tilewidth="16" tileheight="16">
<layer name="Ground" width="3" height="1"><data encoding="csv">0,0,0</data></layer>
<objectgroup name="Things"><object id="1" type="passage" x="0" y="0" width="16" height="16">
<properties><property name="goes_to" value="${pair#*:}"/><property name="spot" value="mat"/></properties></object>
<object id="2" name="mat" x="24" y="8"/><object id="3" type="start" x="40" y="8"/></objectgroup></map>
MAP
done

echo '== doors in unknown words, and no cells'
exits 1 region-lint --world maps
exits 2 pathcheck maps
echo '== a layer that no map has'
for tool in region-lint mapinfo; do exits 2 $tool maps --collision-layer Grond >/dev/null; done
exits 2 pathcheck --world maps --collision-layer Grond

echo '== entries that match nothing'
cat >maps/tilewright.toml <<'CONFIG'
[[cells]]
tiles = { layer = "Ground" }
effect = "block"
[[portals]]
objects = { class = "passage" }
map = "{goes_to}"
place = "{spot}"
[[spawns]]
objects = { class = "monster" }
CONFIG
region-lint --world maps --json 2>/dev/null | jq -c .checked
region-lint maps
region-lint maps/inn.tmx --quiet

echo '== no doors at all'
echo 'collision-layer = ["Ground", "Walls"]' >maps/tilewright.toml
sed -i '/goes_to/s/<properties>.*<\/properties>//' maps/*.tmx
region-lint --world maps

echo '== a tileset that all the maps lack'
sed -i 's|<layer |<tileset firstgid="1" source="gone.tsx"/>&|' maps/*.tmx
exits 2 region-lint maps
