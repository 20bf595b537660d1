# shellcheck shell=bash
# What cannot be simulated gets exit 2, one line, and no file.
printf 'type octile\nheight 2\nwidth 4\nmap\n..@.\n..@.\n' >yard.map
printf 'type octile\nheight 1\nwidth 2\nmap\n@@\n' >rock.map
play() { exits 2 scenesim --quiet --seconds 1 "$@"; }
play rock.map
play yard.map --crowd 9,9
play yard.map --scheme broadcast --players 12001
play yard.map --art-budget lots
play yard.map --servers 2
play yard.map --world --servers 2 --place yard=3
play yard.map --film walk.gif --film-stop 0,0 --film-stop 2,0
play yard.map --film walk.gif --film-stop 0,0 --film-stop 3,0
play yard.map --film walk.mp4
ls
