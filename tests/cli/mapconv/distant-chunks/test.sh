# shellcheck shell=bash
# Memory follows the chunks, and not the space between them.
need_plain_build
need jq
layer() {
    echo "<layer name=\"$1\" width=\"1\" height=\"1\"><data encoding=\"csv\">"
    echo '<chunk x="-4000" y="-4000" width="2" height="1">1,0</chunk>'
    echo '<chunk x="4000" y="4000" width="2" height="1">0,1</chunk></data></layer>'
}
{
    echo '<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8" infinite="1">'
    echo '<tileset firstgid="1" name="t" tilewidth="8" tileheight="8"><tile id="0"/></tileset>'
    layer ground && layer trees && layer roofs && layer collision
    echo '</map>'
} >far.tmx

ulimit -v 500000
mapedit far.tmx -j 1 -e 'block 7,9' | mapconv -j 1 -o far.tmj
[[ $(jq -c '[.layers[].chunks | length]' far.tmj) == '[2,2,2,3]' ]]
