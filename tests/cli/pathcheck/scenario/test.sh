# shellcheck shell=bash
# Lengths are compared within the file's rounding, and told in its order.
need jq
printf 'type octile\nheight 3\nwidth 5\nmap\n...@.\n...@.\n...@.\n' >room.map
scenario() {
    echo 'version 1'
    printf '0 room.map 5 3 %s\n' "$@"
}
scenario '0 0 2 2 2.83' '0 0 2 1 2.41' '0 0 4 0 -1' >rounded.scen
pathcheck room.map --scen rounded.scen
scenario '0 0 2 2 2.82842712' '0 0 2 1 2.41' '0 0 4 0 4' '3 0 0 0 3' >wrong.scen
exits 1 pathcheck room.map --scen wrong.scen
exits 1 pathcheck room.map --scen wrong.scen --json >answer.json 2>/dev/null
jq -c '.maps[0].routes | map(.length | if . then . * 1000 | round else . end)' answer.json
scenario '0 0 5 0 5' >other.scen
exits 2 pathcheck room.map --scen other.scen
