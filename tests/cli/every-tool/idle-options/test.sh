# shellcheck shell=bash
# A command line that does not do what it seems to gets a warning, and a sound one gets none.
echo '<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
<layer name="collision" width="2" height="1"><data encoding="csv">0,0</data></layer></map>' >a.tmx
warnings() { "$@" 2>&1 >/dev/null | grep -E 'option-unused|wrong-extension' || echo "none: $*"; }

warnings mapconv a.tmx -o b.tmj -o c.tmj
warnings autotile a.tmx --check -o b.tmx
warnings pathcheck a.tmx --format tmj --picture-size 64
warnings mapinfo a.tmx --only cells --encoding gbk
warnings bake-minimap a.tmx --cells --quality 50 -o b.png
warnings mapconv a.tmx -o map.png
warnings mapconv a.tmx --format tmj -o b.tmx
warnings pathcheck a.tmx --picture b.jpg
warnings mapconv a.tmx -o b.json
warnings mapconv a.tmx --format movingai -o b.map
warnings mapconv a.tmx -o b.new
exits 2 mapconv a.tmx b.tmj

printf '[[cells]]\ntiles = { layer = "collision" }\neffect = "block"\n' >tilewright.toml
warnings mapinfo a.tmx --collision-layer collision
