# shellcheck shell=bash
# Where a finding sums up several faults, a baseline hides no further one, and no repair fails it.
need jq
mkdir maps
rows=('#########' '#...#.#.#' '#...#.#.#' '#########')
for name in home town secret; do
    printf '%s\n' 'type octile' 'height 4' 'width 9' map "${rows[@]//\#/@}" >plain.map
    mapconv plain.map -q -o "maps/$name.scene"
done
edit() { mapedit "maps/$1.scene" -q --in-place -e "$2"; }
edit home 'add portal 3,1,1,1 to=town:1,1'
edit town 'add portal 3,1,1,1 to=home:1,1'

# Maps that cannot be reached. The frozen file was written for this very world.
lint() { region-lint maps --start home --deny map-unreachable --allow no-way-back -q "$@"; }
[[ $({ lint --json || true; } | jq '.findings | length') == 1 ]]
cp "$SOURCE"/tests/frozen/version{1,2}-baseline-world.json .
lint --write-baseline known.json
cmp known.json version2-baseline-world.json
for baseline in known.json version1-baseline-world.json; do
    lint --baseline $baseline
    lint --baseline $baseline --link 'home <-> secret'
done
edit home 'set portal 1 to=secret:1,1'
for baseline in known.json version1-baseline-world.json; do exits 1 lint --baseline $baseline; done

# Cells at the edge, and areas that nobody enters.
walk() { pathcheck maps/town.scene --deny edge-leak --deny unreachable-area -q "$@"; }
edit town 'open 1,0,2,1'
walk --write-baseline known.json
walk --baseline known.json
edit town 'block 1,0'
edit town 'block 5,1'
walk --baseline known.json
edit town 'open 1,3'
exits 1 walk --baseline known.json
edit town 'block 1,3'
edit town 'open 6,1'
exits 1 walk --baseline known.json
