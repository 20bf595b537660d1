# shellcheck shell=bash
# A missing, empty, cut-off or foreign file gets exit 2, one line that names it, and no output.
mapgen --kind maze --size 12x12 -o whole.scene -q
mkdir bad
for format in scene map nav tmx tmj; do
    mapconv whole.scene -o "good/a.$format" -q
    head -c "$(($(wc -c <"good/a.$format") / 2))" "good/a.$format" >"bad/cut.$format"
    : >"bad/empty.$format"
    echo "Dear diary," >"bad/foreign.$format"
done
for file in bad/* bad/missing.tmx; do
    for tool in autotile bake-minimap pathcheck; do
        exits 2 "$tool" "$file" -o out.scene 2>said
        [[ $(wc -l <said) == 1 && $(<said) == "$file:"* && ! -e out.scene ]] || fail "$tool: $(<said)"
    done
done
for tool in $(all_tools); do
    [[ $tool == mapgen ]] || exits 2 "$tool" bad/missing.tmx 2>/dev/null
done
