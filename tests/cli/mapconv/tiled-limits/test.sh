# shellcheck shell=bash
# Input past the limits is refused by name, in little memory.
need_plain_build

# map SIDE ATTRIBUTES: wraps standard input in a square map.
map() {
    echo "<map width=\"$1\" height=\"$1\" tilewidth=\"8\" tileheight=\"8\" $2>"
    cat
    echo '</map>'
}

refused() {
    (ulimit -v 1000000 && exits 2 mapconv "$1" -j 1 -o out.scene)
    [[ ! -e out.scene ]] || fail "$1 was converted"
}

packed=$(head -c 20000000 /dev/zero | gzip -1 | base64)
echo "<layer><data encoding=\"base64\" compression=\"gzip\">$packed</data></layer>" | map 4 '' >bomb.tmx
refused bomb.tmx

echo '<layer><data encoding="csv">1,2,3</data></layer>' | map 16384 '' >short.tmx
refused short.tmx

map 16385 '' </dev/null >wide.tmx
refused wide.tmx

seq 1000 | sed 's|.*|<layer/>|' | map 16384 '' >heavy.tmx
refused heavy.tmx

seq 1000001 | sed 's|.*|<object id="&" x="1" y="1"/>|; 1s|^|<objectgroup>|; $s|$|</objectgroup>|' |
    map 4 '' >crowd.tmx
refused crowd.tmx

echo '<template><object template="self.tx"/></template>' >self.tx
echo '<objectgroup><object template="self.tx"/></objectgroup>' | map 4 '' >cycle.tmx
refused cycle.tmx
