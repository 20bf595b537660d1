# shellcheck shell=bash
# The reported peak is just within the budget, and a byte less is an error at the worst place.
need jq
mapgen --kind town --size 64x64 --seed 3 -o town.scene
play() { scenesim town.scene --players 5 --seconds 2 --json "$@"; }
play >free.json
peak=$(jq '.maps[0].art.peak_bytes' free.json)
play --art-budget "$peak" >/dev/null
play --art-budget 1G >/dev/null
exits 1 play --art-budget $((peak - 1)) >over.json
jq -e '.maps[0].art.peak_cell as $cell | [.findings[] | [.rule, .severity, .cell]] ==
    [["art-over-budget", "error", $cell]]' over.json
play --art-budget 1.5kB --allow art-over-budget >/dev/null
