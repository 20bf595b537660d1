# shellcheck shell=bash
# Blocking one cell changes one line, and opening it again gives the same bytes.
mapgen --kind dungeon --size 24x24 --seed 1 | wallfix -o made.scene

for map in map.tmx map.tmj; do
    mapconv made.scene -o "$map"
    mapedit "$map" -e 'open 0,0,2,2' --in-place
    mapedit "$map" -e 'block 0,0,2,2' -o "blocked-$map"
    changed=$(diff "$map" "blocked-$map" | grep -c '^>' || true)
    [[ $changed == 1 ]] || fail "$changed lines of $map changed"
    mapedit "blocked-$map" -e 'open 0,0,2,2' --in-place
    cmp "$map" "blocked-$map"

    # The file's own text travels through a pipe.
    mapconv "$map" | mapconv -o "piped-$map"
    cmp "$map" "piped-$map"
done
