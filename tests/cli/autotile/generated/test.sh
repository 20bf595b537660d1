# shellcheck shell=bash
# Generated maps come out the same whatever -j, and stay so through a Tiled file.
need tmxrasterizer
mapgen --kind town --size 32x32 --seed 3 -o rough.scene --quiet
autotile rough.scene -j 1 >one.scene
autotile rough.scene -j 4 | cmp - one.scene
wallfix one.scene -o town.tmx --quiet
autotile town.tmx --check
wallfix town.tmx --check
tmxrasterizer --scale 0.1 town.tmx town.png 2>/dev/null
