# shellcheck shell=bash
# Maps that touch in a .world match along the shared edge.
# shellcheck source=tests/cli/autotile/maps.sh
source "$SOURCE/tests/cli/autotile/maps.sh"
ground_tileset
csv_map ground.tsx 16 1,1 1,1 1,1 >west.tmx
csv_map ground.tsx 16 1,1 2,1 1,1 >east.tmx
cat >both.world <<EOF
{"type": "world", "maps": [{"fileName": "west.tmx", "x": -32, "y": 0, "width": 32, "height": 48},
                           {"fileName": "east.tmx", "x": 0, "y": 0, "width": 32, "height": 48}]}
EOF
autotile both.world --in-place --picture pictures
[[ -f pictures/west.png && -f pictures/east.png ]]
autotile both.world --check

csv_map ground.tsx 16 1,1,1,1 1,1,2,1 1,1,1,1 | autotile -o whole.tmx --quiet
diff <(paste -d, <(csv_rows west.tmx) <(csv_rows east.tmx) | tr -s ,) <(csv_rows whole.tmx)

# A folder is not tiled as its world, and the user is told so once.
[[ $(autotile . --check 2>&1 | grep -c 'both.world.*world-not-used') == 1 ]]
