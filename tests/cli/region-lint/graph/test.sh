# shellcheck shell=bash
# The graph as DOT and as JSON. A name from a map stays text.
need jq
cp -R "$SOURCE/tests/cli/region-lint/world/maps" .
sed -i 's|value="harbor"|value="a\&quot;]\\N\&amp;lt;"|' maps/attic.tmx
exits 1 region-lint maps --start harbor --link 'attic -> cave:5,1' --graph world.dot 2>/dev/null
cat world.dot
if command -v dot >/dev/null; then dot -Tsvg world.dot >/dev/null; fi
exits 1 region-lint maps --start harbor --graph world.json 2>/dev/null
jq -c '.nodes[], .arcs[]' world.json
