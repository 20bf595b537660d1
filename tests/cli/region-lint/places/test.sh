# shellcheck shell=bash
# Portals that land at named objects, in a game's own words.

# object ID CLASS NAME X Y WIDTH HEIGHT [PROPERTY=VALUE...], in tiles
object() {
    echo "<object id='$1' type='$2' name='$3' x='$(($4 * 8))' y='$(($5 * 8))'" \
        "width='$(($6 * 8))' height='$(($7 * 8))'><properties>"
    for pair in "${@:8}"; do echo "<property name='${pair%%=*}' value='${pair#*=}'/>"; done
    echo "</properties></object>"
}
# map TITLE: a field of 8 x 5 tiles, with the objects on standard input
map() {
    echo "<map orientation='orthogonal' width='8' height='5' tilewidth='8' tileheight='8'>"
    echo "<properties><property name='title' value='$1'/></properties><objectgroup>"
    cat
    echo "</objectgroup></map>"
}
# config LINE...: walls, and an entry for doors with these further lines
config() {
    printf '%s\n' '[[cells]]' 'objects = { class = "wall" }' 'effect = "block"' \
        '[[portals]]' 'objects = { class = "door" }' "$@" >tilewright.toml
}
named=('map = "{to}"' 'place = "{at}"')
landing() {
    region-lint maps --graph graph.json || echo "exit $?"
    grep -o '"landing".*' graph.json | sort -u
}

mkdir -p maps/houses
object 1 door gate 7 0 1 3 to=houses/inn at=hall px=20 py=35 | map Town >maps/town.tmx
{
    object 1 door hall 1 1 3 3 side=east
    object 2 wall '' 1 2 1 1
    object 3 prop hearth 7 4 1 1
} | map 'The Inn' >maps/houses/inn.tmx

for arrive in centre corner anywhere offset; do
    echo "== $arrive"
    config "${named[@]}" "arrive = '$arrive'"
    landing
done
echo "== a route follows the cell by which the door is entered"
pathcheck --world maps --from town:6,0 --to inn:hearth
echo "== beside"
config "${named[@]}" 'beside = "{side}"'
landing
echo "== pixels"
config 'map = "{to}"' 'pixel = "{px},{py}"'
landing
echo "== an export says what it drops"
mapconv maps/town.tmx -o town.rgn 2>&1 | grep -o '1 landing given in pixels'
rm town.rgn

echo "== a map that has only places is fine alone, and any object is a place"
config "${named[@]}"
region-lint maps/houses/inn.tmx
pathcheck maps/houses/inn.tmx --from hall --to hearth

mapinfo maps/town.tmx --cell 7,0 | grep -o 'to houses/inn hall'
sed 's/hall/cellar/' maps/town.tmx >moved.tmx
exits 1 mapinfo maps/town.tmx --diff moved.tmx --only regions | grep -o 'landing.*cellar'

echo "== slips in the config"
config 'map = "{too}"' 'place = "{at}"'
exits 2 region-lint maps/town.tmx
config 'map = "{destination}"' 'place = "{at}"'
exits 2 region-lint --world maps

echo "== slips in a door"
config "${named[@]}"
{
    object 1 door a 0 0 1 1 to=inn at=hal
    object 2 door b 2 0 1 1 to=inn
    object 3 door c 4 0 1 1 to=../maps/houses/inn.tmx at=hall
} | map Town >maps/town.tmx
exits 1 region-lint --world maps

echo "== titles and aliases"
config "${named[@]}" '[world]' 'map-name = "{title}"' 'aliases = { pub = "The Inn" }'
{
    object 1 door a 0 0 1 1 'to=The Inn' at=hall
    object 2 door b 2 0 1 1 to=pub at=hall
    object 3 door c 4 0 1 1 to=inn at=hall
} | map Town >maps/town.tmx
exits 1 region-lint --world maps

echo "== portals that wait for a step, fire sometimes, or share an object"
script=('match = { "act*" = "go (?<map>.+) (?<at>.+)" }' 'map = "{map}"' 'place = "{at}"')
{
    object 1 door across 3 0 1 5 'act1=go town across' 'act2=go inn hall'
    object 2 door far 7 2 1 1 'act1=go town west'
    object 3 mark west 0 2 1 1
} | map Town >maps/town.tmx
config "${script[@]}"
exits 1 region-lint --world maps
pathcheck --world maps --from town:west --to inn:hall
config "${script[@]}" 'on-arrival = false' 'conditional = true'
region-lint --world maps
pathcheck --world maps --from town:west --to town:5,2

echo "== a reference to an object needs no map"
config 'place = "{exit}"'
{
    object 1 door a 0 0 1 1 exit=3
    object 2 door b 2 0 1 1 exit=9
    object 3 mark '' 6 4 1 1
} | sed "s/name='exit'/& type='object'/" | map Town >maps/town.tmx
region-lint maps/town.tmx
landing
