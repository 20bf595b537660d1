# shellcheck shell=bash
# A request that makes no sense gets one line and exit 2, and no file.
exits 2 mapgen -o map.tmx --size 8x64
exits 2 mapgen -o map.tmx --size 9000x9000
exits 2 mapgen -o map.tmx --kind cave
exits 2 mapgen -o map.tmx --portal town
exits 2 mapgen -o map.tmx --portal town:3
exits 2 mapgen -o map.tmx --terrain land
exits 2 mapgen -o map.tmx --terrain land=water
exits 2 mapgen -o map.tmx --legend colours.txt
exits 2 mapgen -o map.tmx --kind town --from-image plan.png
exits 2 mapgen -o map.tmx --from-image plan.png
exits 2 mapgen -o map.tmx --tileset gone.tsx
exits 2 mapgen -o map.tmx --assets gone
exits 2 mapgen -o map.tmx --write-assets art
test ! -e map.tmx
