# shellcheck shell=bash
# Loading, painting and generating agree on what a property says, under a project's own names too.
# shellcheck source=tests/cli/autotile/maps.sh
source "$SOURCE/tests/cli/autotile/maps.sh"
need jq
ground_tileset
printf '[properties]\nsolid = "blocked"\nwalkable = "dry"\nflyable = "airy"\n' >tilewright.toml
printf '#00ff00 = Sand\n#0000ff = Tar\n' >legend.txt
convert -size 8x3 xc:'#00ff00' -fill '#0000ff' -draw 'rectangle 0,0 2,2' plan.png
first_cell() { mapinfo --json --cell 0,0 | jq -c '.maps[0].cell | [.walkable, .flyable]'; }

for said in blocked=true dry=false airy=false 'blocked=true airy=true' walkable=maybe; do
    xml='<property name="height" value="0"/>'
    for property in $said; do xml+="<property name=\"${property%=*}\" value=\"${property#*=}\"/>"; done
    xml="<properties>$xml</properties>"
    sed "s|Water|Tar|; s|<wangsets>|<tile id=\"2\">$xml</tile>&|" ground.tsx >tile.tsx
    sed "s|Water\(.*\)/>|Tar\1>$xml</wangcolor>|" ground.tsx >terrain.tsx
    loaded=$(csv_map tile.tsx 16 3,1,1 | first_cell)
    echo "$said $loaded"
    for tileset in tile.tsx terrain.tsx; do
        painted=$(csv_map "$tileset" 16 1,1,1 | mapedit -e 'open 0,0' -e 'paint tar 0,0' | first_cell)
        [[ $painted == "$loaded" ]] || fail "painted from $tileset: $painted"
        generated=$(mapgen -q --from-image plan.png --legend legend.txt --tileset "$tileset" | first_cell)
        [[ $generated == "$loaded" ]] || fail "generated from $tileset: $generated"
    done
done
