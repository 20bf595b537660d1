# shellcheck shell=bash
# The maps of a .world are joined along their edges if the config says so.
printf 'type octile\nheight 3\nwidth 3\nmap\n@@@\n@..\n@@@\n' >west.map
printf 'type octile\nheight 3\nwidth 3\nmap\n@@@\n..@\n@@@\n' >east.map
mapconv west.map -o west.tmx
mapconv east.map -o east.tmx
side=$(sed -n 's/.*<map .* tilewidth="\([0-9]*\)".*/\1/p' west.tmx)
cat >land.world <<END
{"type": "world", "maps": [{"fileName": "west.tmx", "x": 0, "y": 0},
                           {"fileName": "east.tmx", "x": $((3 * side)), "y": 0}]}
END
exits 1 pathcheck land.world --from west:1,1 --to east:1,1 --quiet
printf '[world]\nedges = true\n' >tilewright.toml
pathcheck land.world --from west:1,1 --to east:1,1
pathcheck land.world --start west:1,1
