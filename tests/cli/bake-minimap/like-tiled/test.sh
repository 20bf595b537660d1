# shellcheck shell=bash
# Each thing that Tiled draws comes out as tmxrasterizer draws it.
# shellcheck source=tests/cli/bake-minimap/pictures.sh
source "$SOURCE/tests/cli/bake-minimap/pictures.sh"
need convert tmxrasterizer
convert -seed 1 -size 96x40 plasma:fractal \( -size 96x40 radial-gradient: -level 20%,60% \) \
    -alpha off -compose CopyOpacity -composite PNG32:art.png
h=$((1 << 31)) v=$((1 << 30)) d=$((1 << 29)) r=$((1 << 28))
turned=(1 $((h + 2)) 0 $((v + 3)) $((d + 2)) $((h + v + 1)) $((h + d + 3)) $((v + d + 2))
    $((h + v + d + 2)) 3 2)

# check NAME DECIBELS: where Tiled's picture grows for an offset layer, that is cut off again.
check() {
    bake-minimap "$1.tmx" --scale 1 -o "$1.png"
    tmxrasterizer "$1.tmx" "$1-tiled.png" 2>/dev/null
    convert "$1-tiled.png" -crop "$(size_of "$1.png")+0+0" +repage "PNG32:$1-tiled.png"
    alike "$1.png" "$1-tiled.png" "$2"
}

objects='<objectgroup name="things" opacity="0.8">
  <object gid="2" x="30.4" y="70.6" width="32" height="40"/>
  <object gid="'$((h + 2))'" x="60.3" y="50.5" width="32" height="40"/>
  <object gid="2" x="40" y="60" width="77" height="25" rotation="33"/>
  <object gid="3" x="90" y="40" width="20" height="20" visible="0"/></objectgroup>'

while read -r name attributes; do
    map "$name.tmx" "width=\"6\" height=\"5\" $attributes" <<END
$(tileset art.png 32 40 '<tileoffset x="-3" y="5"/>')
$(layer 'name="plain"' 6 5 1 2 3 2 0 3 1)
<group name="group" offsetx="3" offsety="1" opacity="0.8" tintcolor="#ffc080">
$(layer 'name="turned" offsetx="4" opacity="0.7"' 6 5 "${turned[@]}")</group>
<imagelayer name="picture" offsetx="20" offsety="9" opacity="0.5"><image source="art.png"/></imagelayer>
$objects
END
    check "$name" 45
done <<END
right-down orientation="orthogonal" tilewidth="24" tileheight="20"
left-up orientation="orthogonal" tilewidth="24" tileheight="20" renderorder="left-up"
isometric orientation="isometric" tilewidth="32" tileheight="16"
rows orientation="staggered" tilewidth="32" tileheight="24" staggeraxis="y" staggerindex="even"
columns orientation="staggered" tilewidth="40" tileheight="16" staggeraxis="x" staggerindex="odd"
hexagons orientation="hexagonal" tilewidth="32" tileheight="28" hexsidelength="16" staggeraxis="x" staggerindex="even"
END

map more.tmx 'width="5" height="4" orientation="hexagonal" tilewidth="28" tileheight="32"
    hexsidelength="16" staggeraxis="y" staggerindex="odd"' <<END
$(tileset art.png 32 40 '<tile id="0"><animation><frame tileid="1" duration="9"/></animation></tile>' |
    sed 's/name=/objectalignment="center" &/')
<imagelayer name="sky" offsetx="7" repeatx="1" repeaty="1"><image source="art.png"/></imagelayer>
$(layer 'name="turned"' 5 4 1 $((r + 2)) $((r + d + 3)) $((r + h + 2)))
$objects
END
check more 40
