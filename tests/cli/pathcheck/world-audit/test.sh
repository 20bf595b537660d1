# shellcheck shell=bash
# Across a world, landings decide which areas are entered: a spawn on open cells that are walled in
# is found, and so is a landing with no way out. Declared links count as ways in and out.
cp -R "$SOURCE/tests/cli/region-lint/world/maps" .
pathcheck --world maps --start harbor
echo "-- with links"
pathcheck --world maps --start harbor --link 'cave:2,2 -> attic' --link 'harbor <-> cave:6,2'
