# shellcheck shell=bash
# A mistyped name stops a single map, and is a warning in a batch or from a config file.
# shellcheck source=tests/cli/autotile/maps.sh
source "$SOURCE/tests/cli/autotile/maps.sh"
ground_tileset
csv_map ground.tsx 16 1,2 >a.tmx
cp a.tmx b.tmx
exits 2 autotile a.tmx --priority Grass,Snad -o out.tmx
exits 2 autotile a.tmx --layer Roads -o out.tmx
[[ ! -e out.tmx ]]
autotile a.tmx b.tmx --terrain-set Cliffs --check

printf '[autotile]\npriority = ["Lava", "Grass", "Sand"]\n' >tilewright.toml
autotile a.tmx -o out.tmx
csv_rows out.tmx
