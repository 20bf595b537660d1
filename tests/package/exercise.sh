# shellcheck shell=bash
# Touches each library that the tools are built with, for a build that carries its own. The script
# that reads this is in an empty folder, and has set $source and the function `run TOOL ARGUMENT...`.
samples=${source:?}/samples

echo "== binary pipes"
run mapgen --kind island --size 128x128 --seed 7 | run autotile | run wallfix | run pathcheck -o - |
    run region-lint -o - | tee island.scene | run bake-minimap -o '地图 é/岛.png'
[[ $(head -c 4 '地图 é/岛.png' | tail -c 3) == PNG ]]

echo "== Unicode paths and --in-place"
cp -r "$samples/world" '世界 1'
run autotile '世界 1' --in-place
run wallfix '世界 1' --in-place
run region-lint --world '世界 1'
run mapinfo '世界 1' --json | grep '世界 1/village.tmx' >/dev/null
run scenesim '世界 1/village.tmx' --players 10 --seconds 1 >/dev/null

echo "== character sets, and names in any letter case"
for sample in windows-1252:Café€:CAFÉ€ windows-1251:Дверь:дВЕРЬ Shift_JIS:表門:表門 GBK:狼:狼 UTF-16:Zoë:ZOË; do
    IFS=: read -r encoding name typed <<<"$sample"
    iconv -f UTF-8 -t "$encoding" >named.tmx <<END
<?xml version="1.0" encoding="$encoding"?>
<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
<objectgroup name="o"><object id="1" name="$name" type="start" x="0" y="0"/></objectgroup></map>
END
    run mapedit named.tmx -e "set $typed name=$name$name" -o renamed.tmx -q
    iconv -f "$encoding" -t UTF-8 renamed.tmx | grep -o "name=\"$name$name\""
done
run mapconv island.scene -o server/a.scn -q
printf '[info]\r\nmonstercount=1\r\n[monster0]\r\nname=\xc0\xc7\r\npos_x=9999\r\npos_z=1\r\n' >wolves.ini
run region-lint server/a.scn --entities wolves.ini 2>&1 | grep '狼'

echo "== an LDtk project, and a pattern in its config"
cp -r "$source/tests/cli/every-tool/ldtk" ldtk
run autotile ldtk/keep.ldtk --check
run pathcheck ldtk/keep.ldtk --world --from Yard:Player --to Cellar:2,1
echo "match = { \"object.class\" = '\p{Lu}\w+s' }" >>ldtk/tilewright.toml
run pathcheck ldtk/keep.ldtk --world --from Yard:Player --to Cellar:2,1 -q
sed -i 's/p{Lu}/p{Ll}/' ldtk/tilewright.toml
status=0
run pathcheck ldtk/keep.ldtk --world --from Yard:Player --to Cellar:2,1 -q >/dev/null 2>&1 || status=$?
[[ $status == 1 ]]

echo "== pictures, written and read back"
for format in png webp jpg; do
    run bake-minimap ldtk/keep.ldtk#Yard --scale 1 -o "yard.$format" -q
    cat >picture.tmx <<END
<map orientation="orthogonal" width="4" height="4" tilewidth="16" tileheight="16">
<imagelayer name="picture"><image source="yard.$format"/></imagelayer></map>
END
    run bake-minimap picture.tmx --scale 1 -o "from-$format.png"
done
cmp from-png.png from-webp.png
