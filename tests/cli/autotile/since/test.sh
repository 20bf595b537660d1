# shellcheck shell=bash
# --since takes a copy, a folder or a Git revision, and old seams stay as they are.
# shellcheck source=tests/cli/autotile/maps.sh
source "$SOURCE/tests/cli/autotile/maps.sh"
need git
ground_tileset
mkdir -p maps/north
csv_map ../../ground.tsx 16 1,1,1,1,1,3 1,1,1,1,1,3 1,1,1,1,1,3 >maps/north/a.tmx
cp -r maps old
cp maps/north/a.tmx moved.tmx
git init -q .
git add maps
git -c user.name=test -c user.email=test@example.org -c commit.gpgsign=false commit -qm Start
sed -i '7s/^1,1/1,2/' maps/north/a.tmx

for old in old/north/a.tmx moved.tmx old HEAD; do
    exits 1 autotile maps/north/a.tmx --since "$old" --check
done
exits 2 autotile maps --since nonsense --check

csv_map ../ground.tsx 16 1,2 >maps/added.tmx
autotile maps --since HEAD --in-place
csv_rows maps/north/a.tmx
autotile maps/north --since old/north --check

echo '# --area and --skip-layer'
exits 1 autotile maps/north/a.tmx --area 0,2,9,9 --check
autotile maps/north/a.tmx --skip-layer ground --check
exits 2 autotile maps/north/a.tmx --skip-layer grund --check

echo '# An edit at the edge of a map reaches its neighbour.'
mkdir world
csv_map ../ground.tsx 16 3,1,1,1 3,1,1,1 3,1,1,1 >world/west.tmx
csv_map ../ground.tsx 16 1,1 1,1 1,1 >world/east.tmx
cat >world/both.world <<EOF
{"type": "world", "maps": [{"fileName": "west.tmx", "x": -64, "y": 0, "width": 64, "height": 48},
                           {"fileName": "east.tmx", "x": 0, "y": 0, "width": 32, "height": 48}]}
EOF
cp -r world old-world
sed -i '7s/^1/2/' world/east.tmx
exits 1 autotile world/both.world --since old-world --check
