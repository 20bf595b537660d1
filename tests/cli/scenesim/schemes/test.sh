# shellcheck shell=bash
# All six schemes get the same steps, broadcast sends each to every player, and the figures depend
# on the seed alone.
need jq
mapgen --kind town --size 80x80 --seed 3 -o town.scene
holds() { jq -e "$1" "$2" >/dev/null || fail "not so in $2: $1"; }

for players in 10 200; do
    scenesim town.scene --players $players --seconds 5 --scheme broadcast --json >one.json
    holds ".maps[0].schemes[0] | .walk_steps > 0 and .walk_messages == $players * .walk_steps" one.json
done

play() { scenesim town.scene --players 60 --seconds 10 --json "$@"; }
play --scheme all -j 1 >all.json
play --scheme all -j 4 | cmp - all.json
play --scheme all --seed 2 >other.json
exits 1 cmp -s other.json all.json
holds '[.maps[0].schemes[].name] == ["broadcast", "range", "quadrant", "cells", "snapshot", "areas"]' all.json
holds '[.maps[0].schemes[].walk_steps] | unique | length == 1' all.json
holds 'all(.maps[0].schemes[]; .messages == (.messages_by_kind | add))' all.json
holds '[.maps[0].schemes[] | select(.stale_share > 0) | .name] == ["snapshot"]' all.json

# A scheme's figures do not depend on which others run.
jq -c '.maps[0].schemes[5]' all.json >areas.json
play | jq -c '.maps[0].schemes[0]' | cmp - areas.json

play --crowd 80,80 >market.json
holds '.maps[0].schemes[0] | .walk_messages > 55 * .walk_steps' market.json
play --loss 0.1 >lossy.json
holds '.maps[0].schemes[0] | .lost > 0 and .questions > 0 and .messages_by_kind.answer > 0' lossy.json
