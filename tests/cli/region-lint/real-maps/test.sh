# shellcheck shell=bash
# The Mana World's maps have just the portal faults that were found in them with NumPy and SciPy.
need_data
need jq
exits 1 region-lint --world "$DATA/tmw/maps" --json >found.json 2>/dev/null
exits 1 region-lint --world "$DATA/tmw/maps" --json -j 1 2>/dev/null | cmp - found.json
objects_of() {
    jq -r --arg rule "$1" '.findings[] | select(.rule == $rule) | "\(.file[-9:-4])#\(.object)"' found.json
}
[[ $(objects_of portal-lands-blocked | xargs) == "011-1#3 099-2#5 099-2#9 099-3#13 099-6#5 099-6#9" ]]
[[ $(objects_of portal-unknown-map | wc -l) == 59 ]]
[[ -z $(objects_of portal-lands-outside) ]]
[[ $(objects_of region-blocked) == *099-1#38* ]]
