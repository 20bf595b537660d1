# shellcheck shell=bash
# --prune deletes the pictures that the tools wrote and nothing uses, and no others.
mapgen --size 16x16 --scenery 0 -o game/maps/a.tmx
pictures() { find game -name '*.png' | sort; }
pictures >all
[[ -s all ]]
mapconv game --prune
pictures | cmp - all

# Any one user keeps them, in whatever form and folder.
mapconv game/maps/a.tmx -o game/b.scene
iconv -f UTF-8 -t UTF-16 game/maps/a.tmx >wide.tmx
rm game/maps/a.tmx
mapconv game --prune
mv wide.tmx game/b.scene
mapconv game --prune
pictures | cmp - all

rm game/b.scene
first=$(head -1 all)
cp "$first" game/art.png
cp "$first" game/painted-0123456789abcdef.png
exits 1 mapconv game --prune --check >listed
[[ $(grep -c ': unused$' listed) == $(wc -l <all) && -f $first ]]
mapconv game --prune | grep 'painted over'
[[ $(pictures | xargs) == 'game/art.png game/painted-0123456789abcdef.png' ]]
exits 2 mapconv game/art.png --prune
