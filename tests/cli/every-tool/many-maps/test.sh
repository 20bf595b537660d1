# shellcheck shell=bash
# Maps that share one file, in the format of tests/shelf.
program=$(dirname "$(command -v mapinfo)")/../tests/shelf-tool
[[ -x $program ]] || skip "tests/shelf is not built"
shelf() { "$program" "$@"; }
fresh() { printf 'shelf\ninn #..\nv1.2 ...\n../up #.#\n' >maps/game.shelf; }
mkdir maps
fresh

echo "== findings, names and baselines"
exits 1 shelf gate maps --json >report.json
grep -o '"file": *"[^"]*", *"name": *"[^"]*"' report.json
exits 1 shelf gate 'maps/game.shelf#INN'
shelf gate 'maps/game.shelf#inn' --write-baseline known.json
exits 1 shelf gate maps/game.shelf --baseline known.json

echo "== unknown names"
exits 2 shelf gate 'maps/game.shelf#inns'
exits 2 shelf gate 'maps/game.shelf#cellar'
printf 'shelf\nreal ..\n' >'maps/game.shelf#inn'
shelf gate 'maps/game.shelf#inn'
rm 'maps/game.shelf#inn'

echo "== a file for each map"
shelf draw maps --out-dir pictures
shelf open maps/game.shelf --format nav --out-dir navs
find pictures navs -type f | sort
exits 2 shelf open maps/game.shelf -o one.nav

echo "== written back together"
exits 1 shelf open maps --check
shelf open maps --out-dir copy --depfile copy.d
cat copy/game.shelf copy.d
shelf open maps/game.shelf -o all.shelf
cmp all.shelf copy/game.shelf
shelf open 'maps/game.shelf#inn' navs/game/inn.nav './maps/game.shelf#../up' --in-place
cmp all.shelf maps/game.shelf
shelf open maps --check
fresh
shelf open 'maps/game.shelf#inn' --in-place
cat maps/game.shelf
exits 2 shelf open navs/game/inn.nav -o foreign.shelf

echo "== a faulty map keeps a copy from being made, and stays as it is in place"
exits 1 shelf gate maps --out-dir passed
printf 'shelf\na #.\nb ?.\nc #.' >bad.shelf
exits 2 shelf open bad.shelf --out-dir passed
[[ ! -e passed ]]
exits 2 shelf open bad.shelf --in-place
cat bad.shelf
echo

echo "== a damaged file costs only its own maps"
printf 'shelf\na .\na .\n' >maps/twice.shelf
exits 2 shelf draw maps --out-dir rest
find rest -type f | sort
rm maps/twice.shelf

echo "== the library"
exits 2 shelf load maps/game.shelf
exits 2 shelf load 'maps/game.shelf#inn' 'maps/game.shelf#v1.2'
cat maps/game.shelf

echo "== many maps, on several cores"
{ echo shelf; seq -f 'm%g #.' 500; } >large.shelf
shelf open large.shelf --in-place -j 4
grep -c ' \.\.$' large.shelf
