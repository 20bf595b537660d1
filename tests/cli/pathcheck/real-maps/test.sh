# shellcheck shell=bash
# Every published length matches, on any number of cores, and the Mana World's counts are SciPy's.
need_data
need jq
cd "$DATA" || exit
for map in movingai/*.map; do pathcheck "$map" --scen "$map.scen"; done
routes() { pathcheck movingai/tmw-099-8.map --scen movingai/tmw-099-8.map.scen --json -j "$1"; }
cmp <(routes 1) <(routes 3)
pathcheck tmw/maps --json 2>/dev/null | jq -r '(.maps[] | "\(.file) \(.walkable) \(.areas)"),
    (.findings[] | select(.severity != "note") | "\(.file) #\(.object) \(.rule)")'
