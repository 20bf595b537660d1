# shellcheck shell=bash
# Small Tiled maps for the tests of autotile.

# Writes ground.tsx: sand (tile 1), grass (2) and water (3), and transitions from sand to the others.
ground_tileset() {
    need convert
    local colours=('' '#f0d282' '#28aa32' '#1e50dc') draw=() tiles='' index=0 upper shape corner ids
    for upper in 1/15 2/15 3/15 {2,3}/{1,2,3,4,5,7,8,10,11,12,13,14}; do
        shape=${upper#*/} ids=()
        for corner in 0 1 2 3; do
            ids+=($((shape >> corner & 1 ? ${upper%/*} : 1)))
            local x=$((index * 16 + corner % 2 * 8)) y=$((corner < 2 ? 0 : 8))
            draw+=(-fill "${colours[ids[corner]]}" -draw "rectangle $x,$y $((x + 7)),$((y + 7))")
        done
        tiles+="<wangtile tileid=\"$index\" wangid=\"0,${ids[1]},0,${ids[3]},0,${ids[2]},0,${ids[0]}\"/>"
        index=$((index + 1))
    done
    convert -size $((index * 16))x16 xc:black +antialias "${draw[@]}" PNG32:ground.png
    cat >ground.tsx <<EOF
<tileset name="ground" tilewidth="16" tileheight="16" tilecount="$index" columns="$index">
 <image source="ground.png" width="$((index * 16))" height="16"/>
 <wangsets><wangset name="Ground" type="corner" tile="-1">
  <wangcolor name="Sand" color="#f0d282" tile="0" probability="1"/>
  <wangcolor name="Grass" color="#28aa32" tile="1" probability="1"/>
  <wangcolor name="Water" color="#1e50dc" tile="2" probability="1"/>
  $tiles
 </wangset></wangsets>
</tileset>
EOF
}

# csv_map TILESET TILE_SIZE ROW...: prints a map whose rows are tile ids with commas.
csv_map() {
    local tileset=$1 size=$2 commas=${3//[^,]/}
    shift 2
    local extent="width=\"$((${#commas} + 1))\" height=\"$#\""
    cat <<EOF
<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" orientation="orthogonal" $extent tilewidth="$size" tileheight="$size" nextlayerid="2" nextobjectid="1">
 <tileset firstgid="1" source="$tileset"/>
 <layer id="1" name="Ground" $extent>
  <data encoding="csv">
$(printf '%s,\n' "$@" | sed '$s/,$//')
</data>
 </layer>
</map>
EOF
}

# The rows of a map's CSV layers.
csv_rows() { grep -E '^[0-9,]+$' "$1"; }
