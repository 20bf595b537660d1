# shellcheck shell=bash
# A folder of art becomes tilesets with Wang sets, which convert to JSON and back.
need jq
mapgen --write-assets art
mapconv --assets art -o out/ground.tsx
grep -q '<wangset .*type="corner"' out/ground.tsx
grep -q '<wangset .*type="edge"' out/ground-*fence.tsx
mapconv out/ground.tsx -o json/ground.tsj
[[ -f json/$(jq -r .image json/ground.tsj) ]]
mapconv json/ground.tsj -o out/again.tsx
diff <(grep -v '<image' out/ground.tsx) <(grep -v '<image' out/again.tsx)
exits 2 mapconv out/ground.tsx -o ground.tmx
exits 2 mapconv out/ground.tsx -o other.tsx --format tmx
