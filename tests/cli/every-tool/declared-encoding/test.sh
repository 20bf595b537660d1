# shellcheck shell=bash
# XML is read and written in the encoding that it declares.
map() {
    printf '<?xml version="1.0" encoding="%s"?>
<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
<objectgroup name="o"><object id="1" name="%s" type="start" x="0" y="0"/></objectgroup></map>\n' "$1" "$2"
}
for sample in ISO-8859-1:Café:CAFÉ windows-1251:Дверь:дВЕРЬ Shift_JIS:表門:表門 GBK:一:一; do
    IFS=: read -r encoding name typed <<<"$sample"
    map "$encoding" "$name" | iconv -t "$encoding" >a.tmx
    mapconv a.tmx -o same.tmx
    cmp a.tmx same.tmx
    mapedit a.tmx -e "set $typed name=$name${name}☃" -o b.tmx -q
    iconv -f "$encoding" b.tmx | grep -q "name=\"$name$name&#9731;\""
    mapconv b.tmx -o b.tmj
    grep -q "\"$name${name}☃\"" b.tmj
done

# A declaration that is plainly wrong does not keep a file from being read.
for encoding in ISO-8859-1 UTF-16 ANSI; do
    map "$encoding" Zoë >a.tmx
    mapedit a.tmx -e list -o same.tmx | grep -q Zoë
    cmp a.tmx same.tmx
done
