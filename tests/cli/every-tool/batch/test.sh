# shellcheck shell=bash
# A folder is searched in sorted order, a bad file costs only itself, and -j changes nothing.
need jq
for name in b "a/客栈 1" a/z; do mapgen --kind maze --size 12x12 --seed "${#name}" -o "maps/$name.map" -q; done
echo broken >maps/a/broken.tmx
echo '{"not": "a map"}' >maps/package.json
cp maps/b.map maps/b.map.bak
for jobs in 1 4; do
    exits 2 mapconv maps --format nav --out-dir "out$jobs" -j "$jobs" --json >"$jobs.json" 2>"$jobs.txt"
done
diff -r out1 out4
cmp 1.txt 4.txt
jq -r '.maps[] | "\(.file) \(has("error"))"' 1.json
find out1 -type f | sort

# Two maps for one output: neither is written, and the others are.
cp maps/a/z.map maps/a/b.map
exits 2 bake-minimap maps/b.map maps/a/b.map maps/a/z.map --out-dir pictures
ls pictures
mkdir nothing
exits 2 mapinfo nothing

# An output that a tool's own option names is enough for a batch.
bake-minimap maps/a/z.map maps/b.map --size 64 --pyramid site
[[ -f site/z/index.html && -f site/b/index.html ]]
