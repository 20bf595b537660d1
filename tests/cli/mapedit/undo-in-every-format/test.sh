# shellcheck shell=bash
# Commands that are undone give the first bytes, and redone the last, in every format.
mapgen --kind maze --size 32x32 --seed 5 -o made.scene
edits=('block brush 20,20 3' 'height -4 line 1,1 9,30' 'add portal 4,4,2,2 to=crypt:3,3 name=gate' 'add monster 8,8' 'move gate 6,6' 'resize 30x40')
for format in scene tmx tmj map scn nav movingai; do
    mapconv -q made.scene --format "$format" --out-dir "$format"
    cp -R "$format" first
    cp -R "$format" last
    printf '%s\n' "${edits[@]}" "undo ${#edits[@]}" | mapedit -q "$format" --in-place
    diff -r first "$format"
    printf '%s\n' "${edits[@]}" | mapedit -q last --in-place
    printf '%s\n' "${edits[@]}" 'undo 6' 'redo 6' | mapedit -q "$format" --in-place
    diff -r last "$format"
    exits 1 mapinfo -q first --diff last
    rm -r first last
done
