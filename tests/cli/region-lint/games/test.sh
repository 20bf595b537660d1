# shellcheck shell=bash
# Four real games, each by its sample config. The figures are those of the games' own loaders.
need_data

# Copies a game, as links, and gives it its config.
install_game() {
    cp -Rs "$(cd "$DATA/games/$1" && pwd)" "$1"
    find "$1" -type d -exec chmod u+w {} +
    cp "$SOURCE/samples/conventions/$1.toml" "$1/tilewright.toml"
}
# expect_cells GAME LEAST MOST
expect_cells() {
    local cells
    cells=$(mapinfo --json "$1" 2>/dev/null | grep -o '"walkable":[0-9]*' |
        awk -F: '{ sum += $2 } END { print sum }')
    ((cells >= $2 && cells <= $3)) || fail "$1 has $cells walkable cells"
}
# Counts the portals, by a config that has no other regions, and the errors by rule.
summarise() {
    echo "== $1"
    sed '/^\[\[\(spawns\|triggers\)\]\]/,/^$/d' "$1/tilewright.toml" >"$1/doors.toml"
    printf '\n[[spawns]]\nobjects = { class = "none" }\n[[triggers]]\nobjects = { class = "none" }\n' \
        >>"$1/doors.toml"
    mapinfo --json "$1" --config "$1/doors.toml" 2>/dev/null | grep -o '"regions":[0-9]*' |
        awk -F: '{ sum += $2 } END { print NR " maps, " sum " portals" }'
    region-lint --world "$1" >"$1.txt" 2>&1 || true
    { grep -E ': error: |portal-loop' "$1.txt" || true; } | sed 's/.*\[//; s/\]//' | sort | uniq -c
}
# break_door GAME FILE SED-SCRIPT: prints the errors that the change adds
break_door() {
    sed -i "$3" "$1/$2"
    exits 1 region-lint --world "$1" >broken.txt 2>&1
    grep -vxFf "$1.txt" broken.txt | grep ': error: '
}

for game in tuxemon sourceoftales sourceofmana reldens; do
    install_game "$game"
    summarise "$game"
done
expect_cells tuxemon 83970 85666 # Its loader takes a polygon for its box.
expect_cells sourceoftales 55834 55834
expect_cells sourceofmana 191000 203000 # It walks on a mesh.
expect_cells reldens 26541 26541

echo "== known faults"
grep -h 'lands-outside' tuxemon.txt
grep -h 'lands-blocked' sourceoftales.txt
grep -h 'incomplete' sourceofmana.txt

echo "== broken doors"
break_door tuxemon mods/tuxemon/maps/maple_house.tmx '0,/transition_teleport [a-z]/s//&x/'
break_door sourceoftales maps/goldenfields/pub.tmx '0,/"DEST_NAME" value="/s//&x/'
break_door sourceofmana data/maps/ship/ship-hold.tmx '0,/"dest_pos_x".* value="/s//&9/'
break_door reldens doors.csv '2s/140,30/0,0/'

echo "== with --config"
mapinfo --json "$DATA/games/reldens" --config "$SOURCE/samples/conventions/reldens.toml" 2>/dev/null |
    grep -o '"regions":[0-9]*' | awk -F: '{ sum += $2 } END { print sum " portals" }'
