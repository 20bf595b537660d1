# shellcheck shell=bash
# The known answers of github.com/HerculesWS/Hercules at 410b9738, which an independent script gave.
[[ -d ${TILEWRIGHT_HERCULES:-} ]] || skip "TILEWRIGHT_HERCULES names no checkout of Hercules"
need jq
for mode in re pre-re; do
    exits 1 region-lint --world "$TILEWRIGHT_HERCULES/npc/$mode/scripts_main.conf" --json \
        >found.json 2>told.txt
    tail -n 1 told.txt | grep -oE '[0-9]+ portals'
    jq -c '[.. | .rule? | strings] as $rules | [(.maps | length)] +
        (["portal-lands-blocked", "portal-unknown-map", "unreadable-line"] |
            map(. as $rule | $rules | map(select(. == $rule)) | length))' found.json
done
