# shellcheck shell=bash
# Tiled's own Automapping tests, its sewers and The Mana World's cave give the known results.
need_data
need python3

# gives MAP RESULT [EXCUSED]
gives() {
    autotile --rules "$1" --quiet -o ours.tmx
    PYTHONPATH=$SOURCE/tests/bench python3 -B -c '
import pathlib, sys, tiled_automap
print("\n".join(tiled_automap.differences(*map(pathlib.Path, sys.argv[1:]))), end="")
' ours.tmx "$2" >differences
    if grep -v -m 5 "${3:-^$}" differences; then fail "$1"; fi
}

for result in "$DATA"/automapping/tests/automapping/*/map-result.tmx; do
    gives "${result%-result.tmx}.tmx" "$result"
done
# Two of the cave's rule maps lay two different markers in one place of the layer NotSet. Which of
# them stays differs between runs of Tiled 1.8.2; here it is that of the upper layer.
gives "$DATA"/tmw/rules/example_cave{,-result}.tmx "NotSet.* 32, 0., not .* 33, 0.$"
gives "$DATA"/automapping/examples/sewer_automap/sewers{,-result}.tmx
objects() { sed -n '/<objectgroup/,/<\/objectgroup/p' "$1" | tail -n +2; }
diff <(objects ours.tmx) <(objects "$DATA"/automapping/examples/sewer_automap/sewers-result.tmx)

tests=$DATA/automapping/tests/automapping
exits 1 autotile --rules "$tests/rules-file-recursive/map.tmx" -o ours.tmx 2>errors
grep -q 'rules.txt:1: .*includes itself' errors
# A map that is its own rule map works, and changes nothing.
autotile "$tests/rules-file-references-work-map/map.tmx" --rules --check
