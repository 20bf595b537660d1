# shellcheck shell=bash
# Another program reads the heat map and both kinds of film. The roof is gone while the walker is
# indoors, and the GIF is close to the lossless film.
need convert identify compare
mapgen --kind town --size 48x48 --seed 3 -o town.scene
play() { scenesim town.scene --quiet --players 20 --seconds 2 --screen 400x300 "$@"; }
play --heat-map load.png --film walk.gif
play --film walk.png
[[ $(identify -format '%m %w' load.png) == 'PNG 1024' ]] || fail "the heat map is not 1024 wide"
frames=$(identify walk.gif | wc -l)
((frames > 30)) || fail "only $frames frames"
[[ $(grep -a -o fcTL walk.png | wc -l) == "$frames" ]] || fail "the films differ in length"

# Only a fading roof or a cut changes more than the walker's own box.
large=$(identify -format '%w\n' walk.gif | awk '$1 > 100 && $1 < 400' | wc -l)
((large >= 10)) || fail "no roof fades out and in"

decibels=$(compare -metric PSNR 'walk.gif[0]' walk.png null: 2>&1 || true)
((${decibels%%[. ]*} >= 30)) || fail "the GIF's colours are off: $decibels dB"
