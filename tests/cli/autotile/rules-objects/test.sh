# shellcheck shell=bash
# Objects that rules lay are regions in a pipe as in a file, and are written as they were drawn.
cp "$SOURCE"/samples/cliff/cliff.{tsx,png} .
# small_map TILES LAYER PROPERTIES MORE
small_map() {
    cat <<END
<map version="1.8" orientation="orthogonal" width="4" height="1" tilewidth="32" tileheight="32">
 <properties>$3</properties>
 <tileset firstgid="1" source="cliff.tsx"/>
 <layer id="1" name="$2" width="4" height="1"><data encoding="csv">$1</data></layer>
 $4
</map>
END
}
small_map 1,2,1,2 Ground "" "" >map.tmx
small_map 1,0,0,0 input_Ground '<property name="DeleteTiles" value="true"/>' '
 <objectgroup id="2" name="output_Events">
  <object id="1" name="pit" type="warp" x="0" y="0" width="32" height="32"><properties>
   <property name="dest_map" value="cellar"/><property name="dest_x" value="64"/>
   <property name="dest_y" value="32"/></properties></object>
  <object id="2" name="sign" x="4" y="4" width="8" height="8"/>
  <object id="3" name="rat" type="monster" x="9" y="9"><point/></object>
 </objectgroup>' >pits.tmx
echo pits.tmx >rules.txt

autotile --rules map.tmx -o saved.tmx
sed -n '/<objectgroup/,$p' saved.tmx
autotile --rules map.tmx | mapinfo - --diff saved.tmx
autotile --rules map.tmx | autotile --rules | mapconv -o piped.tmx
cmp piped.tmx saved.tmx
autotile --rules saved.tmx --check

echo "A repainted tile takes its objects with it."
sed -i 's/1,2,1,2/2,2,1,2/' saved.tmx
autotile --rules saved.tmx --in-place
grep -o '<object id="[0-9]*" name="[a-z]*"' saved.tmx
