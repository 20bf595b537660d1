# shellcheck shell=bash
# What someone saves while a tool is at work is never overwritten.
fresh() {
    echo '<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
<tileset firstgid="1" source="t.tsx"/>
<layer name="collision" width="2" height="1"><data encoding="csv">0,0</data></layer></map>' >a.tmx
}
# The tileset is a pipe, at which a tool that has read the map waits until the command is done.
meanwhile() {
    rm -f t.tsx
    mkfifo t.tsx
    { "$@" && echo '<tileset name="t" tilewidth="8" tileheight="8" tilecount="0"/>'; } >t.tsx &
}
save() { echo '<!-- saved -->' >>a.tmx; }

fresh
meanwhile save
exits 2 mapedit a.tmx -e 'add start 1,0' --in-place -q 2>&1 | grep 'has changed since'
grep -q saved a.tmx

fresh
meanwhile truncate -s 0 a.tmx
exits 2 mapconv a.tmx -o b.tmj 2>&1 | grep 'changed during the run'
[[ ! -e b.tmj ]]

fresh
meanwhile touch -d '+1 hour' a.tmx
mapconv a.tmx -o b.tmj

echo "the last tool of a pipe"
mapgen --kind maze --size 12x12 -o a.tmx -q
mapedit a.tmx -e 'add npc 1,1' -q >piped
save
exits 2 mapconv -o a.tmx <piped
grep -q saved a.tmx

echo "a locked map"
cp a.tmx before
chmod a-w a.tmx
exits 2 mapedit a.tmx -e 'add npc 1,1' --in-place -q
exits 2 mapgen --kind maze --size 14x14 -o a.tmx -q
cmp a.tmx before

echo "runs at once, on a map with a companion that is not there yet"
mapconv a.tmx --format movingai -o plain.map -q
mapconv plain.map --format map -o m.map -q
for n in {1..8}; do
    (mapedit m.map -e "add trigger $n,1" --in-place -q 2>/dev/null && touch "done.$n") &
done
wait
[[ $(mapedit m.map -e 'list triggers' --check | wc -l) == $(find . -name 'done.*' | wc -l) ]]
