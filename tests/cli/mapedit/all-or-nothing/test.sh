# shellcheck shell=bash
# An error names its line, and no file is written, not even by an earlier command.
printf 'type octile\nheight 2\nwidth 3\nmap\n...\n.T.\n' >room.map
cp room.map before.map
printf '\xef\xbb\xbf# a gate\r\nblock 0,0\r\nsave half.map\r\n\r\npicture half.png\r\nblock 3,0\r\n' >gate.txt
exits 2 mapedit room.map --script gate.txt --in-place
exits 2 mapedit room.map -e 'block 0,0' -e 'undo 2' --in-place
exits 2 mapedit room.map -e 'block 0,0' -e 'save room.map' --format movingai -o other.map
exits 1 mapedit room.map -e 'block 0,0' -e 'save half.map' --check
cmp room.map before.map
ls

head -n 5 gate.txt | mapedit room.map --in-place
cat room.map
ls
