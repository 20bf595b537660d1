# shellcheck shell=bash
# Random chains of tools give the same maps, findings and exit codes through pipes as with the map
# saved and loaded after every step, whatever the format and the conventions.
need convert jq
# shellcheck source=/dev/null
. ./game.sh
declare -a markers configs
write_art

# Sets `step` to a tool with its arguments.
choose_step() {
    local at=$((RANDOM % 8)),$((RANDOM % 6))
    local area=$at,$((1 + RANDOM % 2)),$((1 + RANDOM % 2))
    local -a edits=("block $area" "open $area" "walk off $area" "fly off $area" "height 2 $area"
        "paint water $area" "paint grass $area" "wall $area" "unwall 0,0,5,5" "move door $at"
        "set door dest_x=$((RANDOM % 12))" "set door dest_y=far" "set door to=map:$at" "remove door"
        "add portal $area to=map:4,4" "add spawn $area" "resize $((8 + RANDOM % 4))x8")
    case $((RANDOM % 8)) in
    0 | 1) step=(autotile) ;;
    2) step=(wallfix) ;;
    3) step=(mapedit -e "${edits[RANDOM % ${#edits[@]}]}" -e "${edits[RANDOM % 9]}") ;;
    *) step=(mapedit -e "${edits[RANDOM % ${#edits[@]}]}") ;;
    esac
}

# What the gates say of a map, but for files and lines.
verdict() {
    local gate status
    for gate in region-lint pathcheck; do
        status=0
        $gate --world --json "$@" <piped.scene >"said$#.json" 2>/dev/null || status=$?
        echo "$gate $status"
        jq -c '[.findings[] | [.rule, .cell, .object]] | sort' "said$#.json"
    done
}

rounds=${ROUNDS:-36}
[[ -z ${TILEWRIGHT_SANITIZE:-} ]] || rounds=6
finished=0
for ((seed = ${FIRST_SEED:-0}; seed < rounds; seed++)); do
    RANDOM=$seed
    echo "${configs[seed % 6]}" >tilewright.toml
    landings=(5 5 near)
    write_map "${markers[seed % 6]}" "${landings[RANDOM % 3]}" >map.tmx
    rm -rf saved && mkdir saved
    mapconv map.tmx -q >piped.scene
    saved=map.tmx story="seed $seed" formats=(tmx tmj tmx scene)
    for n in 1 2 3 4; do
        choose_step
        story+=" | ${step[*]}"
        next=saved/$n/map.${formats[RANDOM % 4]} by_file=0 by_pipe=0
        "${step[@]}" "$saved" -o "$next" >/dev/null 2>file.err || by_file=$?
        "${step[@]}" <piped.scene >next.scene 2>pipe.err || by_pipe=$?
        [[ $by_file == "$by_pipe" ]] || fail "$story: exit $by_file saved, $by_pipe piped: $(cat ./*.err)"
        ((by_file < 2)) || continue
        saved=$next finished=$((finished + 1))
        mv next.scene piped.scene
    done
    mapconv -q -o saved/end.tmx <piped.scene || fail "$story: the piped map cannot be saved"
    for piped in - saved/end.tmx; do
        mapinfo "$saved" --diff $piped --only cells,regions <piped.scene >diff.txt || fail "$story: $(cat diff.txt)"
    done
    verdict "$saved" >by-file.txt
    verdict | diff by-file.txt - || fail "$story"
done
((finished > 2 * (rounds - ${FIRST_SEED:-0}))) || fail "only $finished steps could be done"

# Water whose transition tiles are not walkable grows over the only way.
rm tilewright.toml
cat >ford.tmx <<'MAP'
<map orientation="orthogonal" width="5" height="3" tilewidth="16" tileheight="16">
<tileset firstgid="1" source="art.tsx"/>
<layer name="Ground" width="5" height="3"><data encoding="csv">1,1,16,1,1,1,1,1,1,1,1,1,16,1,1</data></layer>
</map>
MAP
pathcheck ford.tmx --from 0,1 --to 4,1
autotile ford.tmx >ford.scene
exits 1 pathcheck --from 0,1 --to 4,1 <ford.scene

# A tile that no tileset has stops a gate further down, until an edit has replaced it.
sed 's/1,1,16,1,1,1/999,1,16,1,1,1/' ford.tmx >hole.tmx
mapconv hole.tmx >hole.scene || true
exits 1 region-lint <hole.scene
mapedit -e 'paint grass 0,0' <hole.scene | region-lint

# A collision layer that only the last tool is told of is read, and not wiped.
RANDOM=1
write_map Blocking 5 >map.tmx
mapconv map.tmx | mapconv --collision-layer Blocking -o same.tmx
cmp map.tmx same.tmx
exits 2 pathcheck map.tmx --collision-layer Blokking
