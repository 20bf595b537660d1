# shellcheck shell=bash
# With the suggestion alone, real games have their landings checked and their walls found.
need_data
need_plain_build
need jq

# adopts FOLDER LANDINGS [WALKABLE]: at least 95% of the landings, and the cells within 5%.
adopts() {
    mapinfo "$DATA/$1" --suggest-config >game.toml
    local landings walkable
    landings=$({ region-lint --world "$DATA/$1" --config game.toml --json 2>/dev/null || true; } | jq .checked.landings)
    walkable=$(mapinfo "$DATA/$1" --config game.toml --json | jq '[.maps[].walkable] | add')
    ((100 * landings >= 95 * $2)) || fail "$1: $landings landings of $2"
    [[ -n ${3:-} ]] || return 0
    ((100 * walkable >= 95 * $3 && 100 * walkable <= 105 * $3)) || fail "$1: $walkable cells, not $3"
}

adopts games/tuxemon 786 84818
adopts games/sourceoftales 70 55834
adopts games/sourceofmana 95  # Files beside its maps say which shapes count.
adopts games/reldens 0 26541
grep -q 'No doors are in the maps' game.toml
