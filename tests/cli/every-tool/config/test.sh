# shellcheck shell=bash
# The nearest tilewright.toml counts, the tool's table beats the top level, and flags beat both.
need jq identify
mapgen --kind maze --size 12x12 -o maps/a.map -q
mapconv maps/a.map -o maps/small/b.map -q
printf '\xEF\xBB\xBF[bake-minimap]\r\nsize = 40\r\n' >tilewright.toml
printf '[bake-minimap]\nsize = 20\n' >maps/small/tilewright.toml
bake-minimap maps --out-dir out
identify -format '%f %w\n' out/a.png out/small/b.png
bake-minimap maps/small/b.map --size 30 | identify -format 'flag %w\n' -
bake-minimap maps/small/b.map --config tilewright.toml | identify -format 'named %w\n' -

printf 'type octile\nheight 1\nwidth 2\nmap\n..\n' >open.map
printf '[rules]\nno_collision = "deny"\n' >tilewright.toml
exits 1 pathcheck open.map -q 2>/dev/null
pathcheck open.map --warn no-collision --json 2>/dev/null | jq -r '.findings[].severity'
pathcheck open.map --deny no-collision --allow no-collision --json | jq -c .findings

for bad in 'colision-layer = "x"' '[pathcheck]\nmove = 4' '[pathcheck]\nmoves = 5' '[rules]\nno-rout = "warn"' \
    '[rules]\nno-route = "loud"' '[path-check]' '[properties]\nsolid = 3'; do
    printf '%b\n' "$bad" >tilewright.toml
    exits 2 pathcheck open.map
done
