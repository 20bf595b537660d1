# shellcheck shell=bash
# Finished games are left nearly as they are.
need_data
need jq
changed() { autotile "$@" --json 2>/dev/null | jq '[.maps[].changed_tiles] | add'; }

maps=$DATA/games/sourceofmana/data/maps
(($(changed "$maps/splatyna" "$maps/tonori/sandstorm" --out-dir mana) <= 10))
(($(changed "$DATA/games/sourceoftales/maps/mountainwatch/main.tmx" -o tales.tmx) == 0))
