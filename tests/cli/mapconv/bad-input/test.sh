# shellcheck shell=bash
# A missing, empty, cut-off or foreign file gets exit 2, one line with the cause, and no output.
: >empty.map
head -c 30 "$SOURCE/tests/frozen/v1.map" >cut.map
head -c 100 "$SOURCE/tests/frozen/v1.rgn" >cut.rgn
printf '\x02\x00\x02\x00\x00\x00\x00\x00' >cut.nav
printf 'type octile\nheight 2\nwidth 2\nmap\n..\n' >cut-text.map
cp "$SOURCE/tests/frozen/v1.map" cut-regions.map
cp cut.rgn cut-regions.rgn
for extension in map rgn nav scn txt; do echo 'Dear reader, this is a letter.' >"letter-$extension.$extension"; done

for file in missing.map empty.map cut.map cut.rgn cut.nav cut-text.map cut-regions.map letter-*; do
    exits 2 mapconv "$file" -o out.scene
    [[ ! -e out.scene ]] || fail "$file left an output"
done
