# shellcheck shell=bash
# On a terminal: help instead of waiting, no binary output, and colour unless NO_COLOR is set.
need script
on_terminal() { script -qec "$1" /dev/null; }
mapgen --kind maze --size 12x12 -o a.map -q
exits 2 on_terminal autotile >said
grep -q '^Usage: autotile' said
exits 2 on_terminal 'mapconv a.map' >said
grep -q 'would go to the terminal' said
exits 2 on_terminal 'TERM=xterm NO_COLOR= mapinfo none.map' >said
grep -q $'\e\\[' said
exits 2 on_terminal 'TERM=xterm NO_COLOR=1 mapinfo none.map' >said
exits 1 grep -q $'\e' said
exits 2 mapinfo $'bad\e[2Jname.map' 2>said
exits 1 grep -q $'\e' said
