# shellcheck shell=bash
# --diff says what a player would notice, and draws it, for two maps or two folders.
need jq convert
cp -R "$SOURCE/tests/cli/region-lint/world/maps" old
cp -R old new
has_colour() { convert "$1" -format %c histogram:info: | grep "$2" >/dev/null; }

# A wall across the isle, a gap in its shore, a door that moves and one that leads elsewhere.
sed -i 's/^1,0,0,0,0,0,0,1,/1,0,0,1,0,0,0,1,/; s/^1,1,1,1,1,1,1,1,/1,1,1,1,1,0,1,1,/
    s/name="back" type="portal" x="16" y="16"/name="back" type="portal" x="32" y="48"/
    s/value="cave"/value="attic"/' new/isle.tmx
exits 1 mapinfo new/isle.tmx --diff old/isle.tmx --picture isle.png | grep players
has_colour isle.png '#FF2828'
has_colour isle.png '#3CFF5A'
exits 1 mapinfo old/isle.tmx --diff new/isle.tmx --only cells --json |
    jq -c '.maps[0].player_changes[] | [.kind, .cell, .cells]'

rm new/attic.tmx
cp old/cave.tmx new/grotto.tmx
exits 1 mapinfo new --diff old --picture changes | grep -v '^  '
ls changes

# Other art changes nothing for players, and is marked as what it is.
sed -i 's/name="Collision"/name="Ground"/' old/cave.tmx new/cave.tmx
sed -i '0,/^1,1,/s//0,1,/' new/cave.tmx
exits 1 mapinfo new/cave.tmx --diff old/cave.tmx --picture cave.png >said
exits 1 grep players said
has_colour cave.png '#FF00C8'
