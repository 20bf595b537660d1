# shellcheck shell=bash
# On a real world, players walk through real portals, and no client's screen is ever wrong.
need_data
need jq
scenesim "$DATA/tmw/maps" --world --servers 3 --players 200 --seconds 30 --json >world.json
jq -e '.world | .hand_overs > 0 and .players_in_play + .players_travelling == 200' world.json
jq -e 'all(.maps[]; .schemes[0].stale_share == 0 and .art.peak_bytes > 0)' world.json
