# shellcheck shell=bash
# A door is written as the game writes its others: same spelling, types and extension.
mkdir -p game/maps
cat >game/tilewright.toml <<'CONFIG'
[[portals]]
objects = { class = "door" }
map = "{target}"
tile = "{targetx},{targety}"
CONFIG
cat >game/maps/lair.tmx <<'MAP'
<map orientation="orthogonal" width="8" height="8" tilewidth="8" tileheight="8">
 <objectgroup name="Doors">
  <object id="1" name="out" type="Door" x="0" y="0" width="8" height="8">
   <properties>
    <property name="Target" type="file" value="../wild.tmx"/>
    <property name="targetX" type="int" value="1"/>
    <property name="targetY" type="int" value="2"/>
   </properties>
  </object>
 </objectgroup>
</map>
MAP
for command in 'set out to=wild:3,2' 'set out to=town:1,2' 'set out target=../far.tmx' 'add portal 4,4 to=town:5,6'; do
    echo "== $command"
    mapedit game/maps/lair.tmx -q -e "$command" -o game/maps/edited.tmx
    { diff game/maps/{lair,edited}.tmx || true; } | grep '^>.*<property '
done
