# shellcheck shell=bash
# A route across maps takes the portals that work, and declared links. The nearer ferry lands in a
# wall, so the way to the cave is over the bridge: 3 + 2√2, then 4 + √2, then 1 + √2.
need jq
cp -R "$SOURCE/tests/cli/region-lint/world/maps" .
pathcheck --world maps --from harbor:1,1 --to cave:3,2
pathcheck --world maps --from harbor:1,1 --to cave:3,2 --moves 4 --json | jq -c '.journey | .length, .legs[]'

echo "-- no way back, until a script provides one"
exits 1 pathcheck --world maps --from cave:3,2 --to harbor
pathcheck --world maps --from cave:3,2 --to harbor --link 'cave:1,2 -> attic:1,1'

echo "-- ends that are walled in, blocked, or on no map"
exits 1 pathcheck --world maps --from harbor --to cave:5,1
exits 1 pathcheck --world maps --from harbor --to isle:3,1
exits 2 pathcheck --world maps --from harbor --to isel:1,1
