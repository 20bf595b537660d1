# shellcheck shell=bash
# A route is told in text and JSON; a missing one says why. Cutting corners is the user's choice.
need jq
printf 'type octile\nheight 4\nwidth 8\nmap\n...@.@..\n.@.@.@..\n.@..@@..\n.....@..\n' >yard.map
pathcheck yard.map --from 0,0 --to 4,3 --show
pathcheck yard.map --from 0,0 --to 2,1 --json | jq -c '.maps[0] | {walkable, areas, routes}'
exits 1 pathcheck yard.map --from 0,0 --to 4,0 --show
pathcheck yard.map --from 0,0 --to 4,0 --moves 8-cut
pathcheck yard.map --from 6,0 --to 7,3 --moves 4
exits 1 pathcheck yard.map --from 0,0 --to 7,0 --json >answer.json 2>/dev/null
jq -c '.maps[0].routes, .findings[0].rule' answer.json
exits 1 pathcheck yard.map --from 3,0 --to 0,0
exits 1 pathcheck yard.map --from 6,0 --to 7,3 --agent-size 2
exits 2 pathcheck yard.map --from 0,0 --to 8,0
exits 2 pathcheck yard.map --from 0,0
