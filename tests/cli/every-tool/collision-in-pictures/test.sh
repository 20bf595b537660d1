# shellcheck shell=bash
# A picture of faults or changes leaves the collision layer out, however that was chosen.
mapgen --kind maze --size 12x12 -o usual/a.tmx -q
cp -R usual by-role
cp -R usual by-option
sed -i '/<layer /s/name="Collision"/name="Blocking"/' by-role/a.tmx
sed -e '/"tilewright:role"/d' by-role/a.tmx >by-option/a.tmx
sed -i '/<layer .*"Blocking"/s/ \(visible\|opacity\)="[^"]*"//g' by-role/a.tmx by-option/a.tmx
bake-minimap by-option/a.tmx -o with.png
bake-minimap by-option/a.tmx --hide-layer Blocking -o without.png
exits 1 cmp -s with.png without.png

draw() {
    local folder=$1
    shift
    pathcheck "$folder/a.tmx" --picture "$folder/pathcheck.png" -q "$@"
    region-lint "$folder/a.tmx" --picture "$folder/region-lint.png" -q "$@"
    autotile "$folder/a.tmx" --picture "$folder/autotile.png" -o "$folder/b.tmx" -q "$@"
}
draw usual
draw by-role
draw by-option --collision-layer blocking
for picture in pathcheck.png region-lint.png autotile.png; do
    cmp "usual/$picture" "by-role/$picture"
    cmp "usual/$picture" "by-option/$picture"
done
