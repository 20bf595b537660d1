# shellcheck shell=bash
# At a terminal an error costs only its line, save writes at once, and abort writes no more.
need script
# libedit never frees the names of the functions that are added to it.
export ASAN_OPTIONS=detect_leaks=0
printf 'type octile\nheight 1\nwidth 3\nmap\n...\n' >room.map
type_in() {
    local command=$1
    shift
    printf '%s\n' "$@" | timeout 60 script -qec "$command" /dev/null >screen.txt
}

type_in 'mapedit room.map --in-place' 'block 0,0' 'block 9,9' save 'block 1,0' abort
grep -q 'outside the map' screen.txt
[[ $(tail -n 1 room.map) == '@..' ]]

type_in 'mapedit room.map --in-place' 'block 2,0' save undo 'block 1,0' quit
[[ $(tail -n 1 room.map) == '@@.' ]]

type_in 'mapedit room.map' 'open 0,0' quit 'save room.map' 'save copy.nav' quit
grep -q 'unsaved changes' screen.txt
grep -q 'only with --in-place' screen.txt
[[ $(tail -n 1 room.map) == '@@.' && -f copy.nav ]]
