# shellcheck shell=bash
# Players cross between maps and are handed over, none is lost on a bad line, and placing the maps
# as proposed gives the proposed figures.
need jq
for name in a b c d; do mapgen --kind caves --size 40x40 --seed "$((16#$name))" -o "maps/$name.scene"; done
holds() { jq -e "$1" "$2" >/dev/null || fail "not so in $2: $1"; }
play() {
    scenesim maps --world --servers 2 --players 80 --seconds 30 --json \
        --link 'a <-> b' --link 'c <-> d' "$@"
}
play >dealt.json
play --loss 0.3 >lossy.json
for report in dealt.json lossy.json; do
    holds '.world | .players_in_play + .players_travelling == 80' $report
    holds '.world | .hand_overs > 10 and .hand_overs == ([.servers[].handed_in] | add)' $report
    holds '.world | .proposal.busiest_work_per_second <= .busiest_work_per_second' $report
done
holds '[.world.servers[].maps] == [["a", "c"], ["b", "d"]]' dealt.json

places=$(jq -r '[.world.proposal.servers[] | "\(.maps[])=\(.server)"] | join(",")' dealt.json)
play --place "$places" | jq .world.servers | cmp - <(jq .world.proposal.servers dealt.json)
