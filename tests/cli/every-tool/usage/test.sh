# shellcheck shell=bash
# Every tool has a version and a help with examples, needs no environment, and exits 2 if misused.
for tool in $(all_tools); do
    env -i "$(command -v "$tool")" --version | grep -q "^$tool (Tilewright) "
    "$tool" --help >help.txt
    grep -A1 '^Examples:' help.txt | grep -q "$tool"
    exits 2 "$tool" --no-such-option 2>/dev/null
done
mapgen --kind maze --size 12x12 -o a.map -q
exits 2 autotile a.map --seeed 1
exits 2 autotile a.map --seed
exits 2 autotile a.map --seed many
exits 2 autotile a.map --missing compost
exits 2 autotile a.map -j 0
exits 2 autotile a.map --allow no-rout
exits 2 autotile a.map -o b.map --in-place
exits 2 autotile a.map --json
exits 2 mapconv a.map --format map 2>&1 | grep -o "needs companion files"
exits 2 mapconv a.map -o a.map
exits 2 mapconv --in-place <a.map
exits 2 mapgen a.map
cp a.map ./-b.map
exits 2 mapconv a.map -o c.map -- -b.map
