# shellcheck shell=bash
# Tiled reads from our TMJ what it reads from the TMX, and we read its JSON like the TMX.
need_data
need tiled
cp -R "$DATA/tiled" .
chmod -R u+w tiled

for map in tiled/{hexagonal-mini,isometric_staggered_grass_and_water,orthogonal-outside,sewers}.tmx \
    tiled/sticker-knight/map/sandbox.tmx; do
    mapconv "$map" -o ours.tmj
    tiled --export-map json "$map" theirs.json
    tiled --export-map json ours.tmj through-ours.json
    cmp theirs.json through-ours.json

    mapinfo "$map" --diff theirs.json
    mapconv theirs.json -o again.json
    cmp theirs.json again.json

    mapconv theirs.json -o back.tmx
    tiled --export-map json back.tmx through-xml.json
    cmp theirs.json through-xml.json
done
