# shellcheck shell=bash
# Each map starts in its middle, so maps can be linked before they exist. One with no --portal leads
# back to itself.
mapgen --kind town --size 40x30 --portal caves:24,24 --portal maze:16,20 -o world/town.tmx
mapgen --kind caves --size 24x24 --portal town:40,30 -o world/caves.tmx
mapgen --kind maze --size 17x21 --portal town:40,30 -o world/maze.map
region-lint world --world --start town 2>messages
mapgen --kind dungeon --size 30x30 -o alone/keep.tmx
region-lint alone --world 2>>messages
exits 1 grep -E 'error|warning' messages
