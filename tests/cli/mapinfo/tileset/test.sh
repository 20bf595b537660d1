# shellcheck shell=bash
# A sheet is tagged from its pixels, and mapinfo says which of its terrains can be joined.
need jq
cp "$SOURCE/docs/guides/sheet.png" .
mapconv sheet.png --tile 32x32 --layout detect -o ground.tsx \
    --terrain Water=11 --terrain Sand=13 --terrain Grass=18
mapinfo ground.tsx --picture chart.png
[[ -s chart.png ]]

# Without its plain tile, water cannot be composed with anything.
sed '/tileid="11"/d' ground.tsx >dry.tsx
mapinfo dry.tsx --json | jq -c '.tilesets[0].sets[0].pairs[] | [.upper, .lower, .status]'

exits 2 mapconv sheet.png -o other.tsx
exits 2 mapconv sheet.png --tile 32x32 --layout detect --terrain Water=six -o other.tsx
exits 2 mapconv sheet.png --tile 32x32 --layout lpc -o other.tsx
exits 2 mapinfo ground.tsx --cell 1,1
